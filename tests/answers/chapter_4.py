"""Model-written answers to chapter 4's exercises. `test_answers.py` explains the form."""
# ruff: noqa

from mcsim.einstein.bandit import Bandit
from mcsim.einstein.exercises.open_problem import turns_with_rules


def race_moves(pieces, face):
    for piece in movable(face, sorted(pieces)):
        row, column = pieces[piece]
        for target in [(row + 1, column + 1), (row + 1, column), (row, column + 1)]:
            if max(target) < 5:
                yield {**{n: at for n, at in pieces.items() if at != target}, piece: target}


# %% right upper_bound: an early return
def upper_bound(wins, pulls, total, c):
    if pulls == 0:
        return math.inf
    return wins / pulls + c * math.sqrt(math.log(total) / pulls)


# %% right upper_bound: NumPy and powers
def upper_bound(wins, pulls, total, c):
    return wins / pulls + c * (np.log(total) / pulls) ** 0.5 if pulls else np.inf


# %% right upper_bound: catching the division, with other names
def upper_bound(w, n, N, c):
    try:
        average = w / n
    except ZeroDivisionError:
        return float("inf")
    return average + c * math.sqrt(math.log(N)) / math.sqrt(n)


# %% wrong upper_bound: no case for an untried arm
# says: Return `math.inf` before you work anything out, so that
def upper_bound(wins, pulls, total, c):
    return wins / pulls + c * math.sqrt(math.log(total) / pulls)


# %% wrong upper_bound: the logarithm to base 10
# says: Use `math.log`, the natural one
def upper_bound(wins, pulls, total, c):
    if pulls == 0:
        return math.inf
    return wins / pulls + c * math.sqrt(math.log10(total) / pulls)


# %% wrong upper_bound: c under the root
# says: `c` belongs outside the square root
def upper_bound(wins, pulls, total, c):
    if pulls == 0:
        return math.inf
    return wins / pulls + math.sqrt(c * math.log(total) / pulls)


# %% wrong upper_bound: the 2 of other books
# says: Our formula has no 2: `c` does that job
def upper_bound(wins, pulls, total, c):
    if pulls == 0:
        return math.inf
    return wins / pulls + c * math.sqrt(2 * math.log(total) / pulls)


# %% wrong upper_bound: the division inside the logarithm
# says: Take the logarithm of `total` alone, and then divide
def upper_bound(wins, pulls, total, c):
    if pulls == 0:
        return math.inf
    return wins / pulls + c * math.sqrt(math.log(total / pulls))


# %% wrong upper_bound: infinite for an arm with no wins
# says: One with no wins has an average of 0
def upper_bound(wins, pulls, total, c):
    if wins == 0:
        return math.inf
    return wins / pulls + c * math.sqrt(math.log(total) / pulls)


# %% right choose_arm: the index of the maximum
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, sum(pulls), c) for w, n in zip(wins, pulls)]
    return bounds.index(max(bounds))


# %% right choose_arm: argmax
def choose_arm(wins, pulls, c):
    return np.argmax([upper_bound(wins[i], pulls[i], np.sum(pulls), c) for i in range(len(wins))])


# %% right choose_arm: a loop that takes the last of equals
def choose_arm(wins, pulls, c):
    best, highest = None, -1
    for arm in range(len(pulls)):
        bound = upper_bound(wins[arm], pulls[arm], sum(pulls), c)
        if bound >= highest:
            best, highest = arm, bound
    return best


# %% wrong choose_arm: the bound and not the arm
# says: Return the arm's place in the lists, from 0
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, sum(pulls), c) for w, n in zip(wins, pulls)]
    return max(bounds)


# %% wrong choose_arm: the wins as the total
# says: Each bound needs the arm's own wins and pulls
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, max(1, sum(wins)), c) for w, n in zip(wins, pulls)]
    return bounds.index(max(bounds))


# %% wrong choose_arm: the number of arms as the total
# says: Each bound needs the arm's own wins and pulls
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, len(pulls), c) for w, n in zip(wins, pulls)]
    return bounds.index(max(bounds))


# %% wrong choose_arm: c is always 1
# says: Each bound needs the arm's own wins and pulls
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, sum(pulls), 1) for w, n in zip(wins, pulls)]
    return bounds.index(max(bounds))


# %% wrong choose_arm: counting from 1
# says: Return the arm's place in the lists, from 0
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, sum(pulls), c) for w, n in zip(wins, pulls)]
    return bounds.index(max(bounds)) + 1


# %% wrong choose_arm: three arms only
# says: Each bound needs the arm's own wins and pulls
def choose_arm(wins, pulls, c):
    bounds = [upper_bound(w, n, sum(pulls), c) for w, n in zip(wins[:3], pulls[:3])]
    return bounds.index(max(bounds))


# %% wrong choose_arm: the wins are overwritten by the bounds
# says: Work on a new one: `a = a +
def choose_arm(wins, pulls, c):
    for arm in range(len(wins)):
        wins[arm] = upper_bound(wins[arm], pulls[arm], sum(pulls), c)
    return wins.index(max(wins))


# %% right expand: choice and remove
def expand(node, rng):
    move = rng.choice(node.untried)
    node.untried.remove(move)
    child = Node(node.state.play(move), node.state.player())
    node.children[move] = child
    return child


# %% right expand: pop at a random place
def expand(node, rng):
    move = node.untried.pop(rng.integers(len(node.untried)))
    node.children[move] = Node(state=node.state.play(move), owner=node.state.player())
    return node.children[move]


# %% right expand: shuffle, and a new list
def expand(node, rng):
    moves = list(node.untried)
    rng.shuffle(moves)
    move, *node.untried = moves
    return node.children.setdefault(move, Node(node.state.play(move), node.state.player()))


# %% wrong expand: the move stays untried
# says: Add just one child, and take its move out
def expand(node, rng):
    move = rng.choice(node.untried)
    child = Node(node.state.play(move), node.state.player())
    node.children[move] = child
    return child


# %% wrong expand: owned by the next player
# says: Players need not take turns: in this game one
def expand(node, rng):
    move = rng.choice(node.untried)
    node.untried.remove(move)
    child = Node(node.state.play(move), node.state.play(move).player())
    node.children[move] = child
    return child


# %% wrong expand: owned by the other of the parent's owner
# says: Players need not take turns: in this game one
def expand(node, rng):
    move = rng.choice(node.untried)
    node.untried.remove(move)
    child = Node(node.state.play(move), 1 - node.owner)
    node.children[move] = child
    return child


# %% wrong expand: always the first move
# says: Let `rng` pick any of them: `rng.choice(node.untried)`
def expand(node, rng):
    move = node.untried[0]
    node.untried.remove(move)
    child = Node(node.state.play(move), node.state.player())
    node.children[move] = child
    return child


# %% wrong expand: the child is not stored
# says: Put the new node into `node.children`, with its move
def expand(node, rng):
    move = rng.choice(node.untried)
    node.untried.remove(move)
    child = Node(node.state.play(move), node.state.player())
    return child


# %% wrong expand: never the last move
# says: Let `rng` pick any of them: `rng.choice(node.untried)`
def expand(node, rng):
    move = node.untried[rng.integers(max(1, len(node.untried) - 1))]
    node.untried.remove(move)
    child = Node(node.state.play(move), node.state.player())
    node.children[move] = child
    return child


# %% wrong expand: the move is not played
# says: The child's position is the one *after* its move
def expand(node, rng):
    move = rng.choice(node.untried)
    node.untried.remove(move)
    child = Node(node.state, node.state.player())
    node.children[move] = child
    return child


# %% right back_up: a case for each owner
def back_up(path, score):
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% right back_up: backwards, testing for player 1
def back_up(path, score):
    for node in reversed(path):
        node.visits = node.visits + 1
        if node.owner == 1:
            node.total += 1 - score
        else:
            node.total += score


# %% right back_up: recursion
def back_up(path, score):
    if path:
        path[0].visits += 1
        path[0].total += abs(path[0].owner - score)
        back_up(path[1:], score)


# %% right back_up: a list of both scores
def back_up(path, score):
    scores = [score, 1 - score]
    for node in path:
        node.visits += 1
        node.total += scores[node.owner]


# %% wrong back_up: player 0's score for all
# says: A node gains its `owner`'s score: player 1's is
def back_up(path, score):
    for node in path:
        node.visits += 1
        node.total += score


# %% wrong back_up: the score of the player to move
# says: Ask each node's `owner`
def back_up(path, score):
    for node in path:
        node.visits += 1
        node.total += score if node.state.player() == 0 else 1 - score


# %% wrong back_up: minus the score
# says: Nothing changes sign
def back_up(path, score):
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else -score


# %% wrong back_up: the root is left out
# says: Every node of the path gains one visit, the
def back_up(path, score):
    for node in path[1:]:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong back_up: the total is replaced
# says: Do not replace it
def back_up(path, score):
    for node in path:
        node.visits += 1
        node.total = score if node.owner == 0 else 1 - score


# %% wrong back_up: flipping at each level
# says: Ask each node's `owner`
def back_up(path, score):
    score = score if path[-1].owner == 0 else 1 - score
    for node in reversed(path):
        node.visits += 1
        node.total += score
        score = 1 - score


# %% wrong back_up: only wins, draws and losses
# says: Add it as it is, or 1 minus it
def back_up(path, score):
    for node in path:
        node.visits += 1
        node.total += 0.5 if score == 0.5 else int(node.owner != score)


# %% right select: max with a key
def select(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        N = node.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% right select: recursion, with the last of equals
def select(root, c, rng):
    if root.untried or root.state.is_over():
        return [root]
    best, highest = None, -math.inf
    for child in root.children.values():
        bound = upper_bound(child.total, child.visits, root.visits, c)
        if bound >= highest:
            best, highest = child, bound
    return [root] + select(best, c, rng)


# %% right select: the formula written out, with ties at random
def select(root, c, rng):
    path = [root]
    while len(path[-1].children) > 0 and len(path[-1].untried) == 0:
        children = list(path[-1].children.values())
        wins = np.array([child.total for child in children])
        pulls = np.array([child.visits for child in children])
        bounds = wins / pulls + c * np.sqrt(np.log(path[-1].visits) / pulls)
        path.append(children[rng.choice(np.flatnonzero(bounds == bounds.max()))])
    return path


# %% wrong select: the root's visits as N
# says: Its `total` is the visits of this node, and
def select(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        N = root.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select: past untried moves
# says: Stop there
def select(root, c, rng):
    node, path = root, [root]
    while node.children:
        N = node.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select: one step only
# says: Go on while a node has children and no
def select(root, c, rng):
    node, path = root, [root]
    if node.children and not node.untried:
        N = node.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select: the lowest for player 1
# says: Player 1 does so too, since each child keeps
def select(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        N = node.visits
        pick = min if node.state.player() else max
        node = pick(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select: the last node and not the path
# says: Return a list of nodes: the whole path, since
def select(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        N = node.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return node


# %% wrong select: c is always 1
# says: Pass `c` on to it
def select(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        N = node.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, 1))
        path.append(node)
    return path


# %% wrong select: no stop at a finished game
# says: Stop there too
def select(root, c, rng):
    node, path = root, [root]
    while not node.untried:
        N = node.visits
        node = max(node.children.values(), key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% right search: the steps in turn
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
        score = simulate(path[-1].state, rng)
        back_up(path, score)
    return root


# %% right search: asking whether the game is over
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        leaf = path[-1]
        if leaf.state.is_over():
            back_up(path, leaf.state.score(0))
        else:
            child = expand(leaf, rng)
            back_up(path + [child], simulate(child.state, rng))
    return root


# %% right search: keywords, and counting by the root's visits
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    while root.visits < sims:
        *above, node = select(root, c=c, rng=rng)
        new = [expand(node, rng=rng)] if len(node.untried) > 0 else []
        path = [*above, node, *new]
        back_up(path=path, score=simulate(path[-1].state, rng=rng))
    return root


# %% wrong search: the child is not on the path
# says: Simulate from the `state` of the path's last node
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        if path[-1].untried:
            expand(path[-1], rng)
        score = simulate(path[-1].state, rng)
        back_up(path, score)
    return root


# %% wrong search: playouts from the root
# says: Simulate from the `state` of the path's last node
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
        score = simulate(state, rng)
        back_up(path, score)
    return root


# %% wrong search: nothing backed up from a finished game
# says: Back up in every simulation, even one that ends
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
            score = simulate(path[-1].state, rng)
            back_up(path, score)
    return root


# %% wrong search: c is always 1
# says: Pass `c` on to `select`
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, 1.0, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
        score = simulate(path[-1].state, rng)
        back_up(path, score)
    return root


# %% wrong search: playout in place of simulate
# says: Get the score from the `simulate` in `steps`, so
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
        score = playout(path[-1].state, rng)
        back_up(path, score)
    return root


# %% wrong search: the playout starts before the new node
# says: Simulate from the `state` of the path's last node
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        leaf = path[-1]
        if leaf.untried:
            path.append(expand(path[-1], rng))
        score = simulate(leaf.state, rng)
        back_up(path, score)
    return root


# %% wrong search: the return is inside the loop
# says: Use the four functions in `steps`, and back up
def search(state, sims, steps, rng, c=1.0):
    select, expand, simulate, back_up = steps
    root = Node(state, owner=state.player())
    for _ in range(sims):
        path = select(root, c, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
        score = simulate(path[-1].state, rng)
        back_up(path, score)
        return root


# %% right most_visited: max over the moves
def most_visited(root):
    return max(root.children, key=lambda move: root.children[move].visits)


# %% right most_visited: sorting pairs
def most_visited(root):
    return sorted((child.visits, move) for move, child in root.children.items())[-1][1]


# %% right most_visited: argmax
def most_visited(root):
    moves = np.array(list(root.children))
    return moves[np.argmax([child.visits for child in root.children.values()])]


# %% wrong most_visited: the highest total
# says: Go by the visits alone
def most_visited(root):
    return max(root.children, key=lambda move: root.children[move].total)


# %% wrong most_visited: the best average
# says: Go by the visits alone
def most_visited(root):
    return max(
        root.children, key=lambda move: root.children[move].total / root.children[move].visits
    )


# %% wrong most_visited: the child and not its move
# says: Return its move, which is its key in `root.children`
def most_visited(root):
    return max(root.children.values(), key=lambda child: child.visits)


# %% wrong most_visited: the place and not the move
# says: Return its move, its key in `root.children`
def most_visited(root):
    return int(np.argmax([child.visits for child in root.children.values()]))


# %% wrong most_visited: the highest move
# says: Give `max` a `key` that goes by the visits
def most_visited(root):
    return max(root.children)


# %% right movable: the neighbours on both sides
def movable(face, alive):
    if face in alive:
        return {face}
    lower = [piece for piece in alive if piece < face]
    higher = [piece for piece in alive if piece > face]
    return set(sorted(lower)[-1:] + sorted(higher)[:1])


# %% right movable: walking outwards
def movable(face, alive):
    pieces = set()
    for numbers in (range(face, 7), range(face, 0, -1)):
        for number in numbers:
            if number in alive:
                pieces.add(number)
                break
    return pieces


# %% right movable: those with nothing in between
def movable(face, alive):
    def between(piece):
        return [p for p in alive if p != piece and min(piece, face) <= p <= max(piece, face)]

    return frozenset(piece for piece in alive if not between(piece))


# %% wrong movable: only the nearest
# says: `movable(3, [1, 2, 5])` gave {2}. The next lower
def movable(face, alive):
    gap = min(abs(piece - face) for piece in alive)
    return {piece for piece in alive if abs(piece - face) == gap}


# %% wrong movable: neighbours although the piece lives
# says: `movable(1, [1, 2, 3])` gave {2}. While the piece
def movable(face, alive):
    lower = [piece for piece in alive if piece < face]
    higher = [piece for piece in alive if piece > face]
    return set(sorted(lower)[-1:] + sorted(higher)[:1])


# %% wrong movable: the furthest on both sides
# says: `movable(4, [1, 2, 3])` gave {1}. It should be
def movable(face, alive):
    if face in alive:
        return {face}
    lower = [piece for piece in alive if piece < face]
    higher = [piece for piece in alive if piece > face]
    return set(sorted(lower)[:1] + sorted(higher)[-1:])


# %% wrong movable: a piece is assumed on each side
def movable(face, alive):
    if face in alive:
        return {face}
    lower = [piece for piece in alive if piece < face]
    higher = [piece for piece in alive if piece > face]
    return {max(lower), min(higher)}


# %% right select_with_dice: choice among the children
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.state.player() == CHANCE:
            node = rng.choice(children)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% right select_with_dice: recursion, with a random legal move
def select_with_dice(root, c, rng):
    if root.untried or not root.children:
        return [root]
    if root.state.player() == CHANCE:
        move = rng.choice(root.state.legal_moves())
    else:
        bounds = {
            move: upper_bound(child.total, child.visits, root.visits, c)
            for move, child in root.children.items()
        }
        move = max(bounds, key=bounds.get)
    return [root, *select_with_dice(root.children[move], c, rng)]


# %% right select_with_dice: a random key for each roll
def select_with_dice(root, c, rng):
    def key(child):
        if path[-1].state.player() is CHANCE:
            return rng.random()
        return upper_bound(child.total, child.visits, path[-1].visits, c)

    path = [root]
    while path[-1].children and not path[-1].untried:
        path.append(max(path[-1].children.values(), key=key))
    return path


# %% wrong select_with_dice: the owner is asked and not the player
# says: At each node of the path, roll only if
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.owner == CHANCE:
            node = rng.choice(children)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select_with_dice: six faces
# says: Pick among the node's own children, so that any
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.state.player() == CHANCE:
            node = node.children[rng.integers(1, 7)]
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select_with_dice: never the last face
# says: Nobody chooses a roll: where `node.state.player() == CHANCE`, let
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.state.player() == CHANCE:
            node = children[rng.integers(len(children) - 1)]
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% right select_with_dice: the least visited face, which also gives equal shares
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.state.player() == CHANCE:
            node = min(children, key=lambda n: n.visits)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select_with_dice: a roll is left off the path
# says: Each node of the path must be a child
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.state.player() == CHANCE:
            node = rng.choice(children)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
            path.append(node)
    return path


# %% wrong select_with_dice: only the root is asked
# says: At each node of the path, roll only if
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if root.state.player() == CHANCE:
            node = rng.choice(children)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select_with_dice: the root's visits as N
# says: Its `total` is the visits of this node, and
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), root.visits
        if node.state.player() == CHANCE:
            node = rng.choice(children)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% wrong select_with_dice: a new generator with one seed
# says: Nobody chooses a roll: where `node.state.player() == CHANCE`, let
def select_with_dice(root, c, rng):
    node, path = root, [root]
    while node.children and not node.untried:
        children, N = list(node.children.values()), node.visits
        if node.state.player() == CHANCE:
            node = np.random.default_rng(1).choice(children)
        else:
            node = max(children, key=lambda n: upper_bound(n.total, n.visits, N, c))
        path.append(node)
    return path


# %% right wins_this_turn: counting the faces
def wins_this_turn(state):
    side, faces = state.side(), 0
    for face in range(1, 7):
        rolled = state.play(face)
        following = [rolled.play(move) for move in rolled.legal_moves()]
        faces += any(after.is_over() and after.score(side) == 1 for after in following)
    return faces / 6


# %% right wins_this_turn: a Fraction
def wins_this_turn(state):
    def can_win(rolled):
        return any(rolled.play(move).is_over() for move in rolled.legal_moves())

    faces = state.legal_moves()
    return Fraction(sum(can_win(state.play(face)) for face in faces), len(faces))


# %% right wins_this_turn: expectimax to a depth of two
def wins_this_turn(state):
    def value(position, depth):
        if position.is_over():
            return position.score(state.side())
        if depth == 0:
            return 0
        values = [value(position.play(move), depth - 1) for move in position.legal_moves()]
        return np.mean(values) if position.player() == CHANCE else max(values)

    return value(state, 2)


# %% wrong wins_this_turn: every winning move counts
# says: Count each face once
def wins_this_turn(state):
    side, faces = state.side(), 0
    for face in range(1, 7):
        rolled = state.play(face)
        following = [rolled.play(move) for move in rolled.legal_moves()]
        faces += sum(after.is_over() and after.score(side) == 1 for after in following)
    return faces / 6


# %% wrong wins_this_turn: always for Red
# says: Ask `state.side()`
def wins_this_turn(state):
    side, faces = state.side(), 0
    for face in range(1, 7):
        rolled = state.play(face)
        following = [rolled.play(move) for move in rolled.legal_moves()]
        faces += any(after.is_over() and after.score(0) == 1 for after in following)
    return faces / 6


# %% wrong wins_this_turn: five faces
# says: The faces are 1 to 6, which is `range(1
def wins_this_turn(state):
    side, faces = state.side(), 0
    for face in range(1, 6):
        rolled = state.play(face)
        following = [rolled.play(move) for move in rolled.legal_moves()]
        faces += any(after.is_over() and after.score(side) == 1 for after in following)
    return faces / 6


# %% wrong wins_this_turn: a count and not a chance
# says: Divide it by 6
def wins_this_turn(state):
    side, faces = state.side(), 0
    for face in range(1, 7):
        rolled = state.play(face)
        following = [rolled.play(move) for move in rolled.legal_moves()]
        faces += any(after.is_over() and after.score(side) == 1 for after in following)
    return faces


# %% wrong wins_this_turn: a random move after the roll
# says: The player chooses, so one winning move is enough
def wins_this_turn(state):
    side, faces = state.side(), 0
    for face in range(1, 7):
        rolled = state.play(face)
        following = [rolled.play(move) for move in rolled.legal_moves()]
        faces += np.mean([after.is_over() for after in following])
    return faces / 6


# %% right move_chance: the gap between the neighbours
def move_chance(piece, alive):
    lower = max([p for p in alive if p < piece], default=0)
    higher = min([p for p in alive if p > piece], default=7)
    return (higher - lower - 1) / 6


# %% right move_chance: walking outwards, with a Fraction
def move_chance(piece, alive):
    faces = 1
    for step in (1, -1):
        face = piece + step
        while 1 <= face <= 6 and face not in alive:
            faces, face = faces + 1, face + step
    return Fraction(faces, 6)


# %% right move_chance: asking each face
def move_chance(piece, alive):
    def moves(face):
        low, high = sorted((piece, face))
        return all(p == piece for p in alive if low <= p <= high)

    return np.mean([moves(face) for face in range(1, 7)])


# %% wrong move_chance: a count and not a chance
# says: Divide it by 6
def move_chance(piece, alive):
    lower = max([p for p in alive if p < piece], default=0)
    higher = min([p for p in alive if p > piece], default=7)
    return higher - lower - 1


# %% wrong move_chance: one face too many
# says: A living neighbour's own face does not count
def move_chance(piece, alive):
    lower = max([p for p in alive if p < piece], default=0)
    higher = min([p for p in alive if p > piece], default=7)
    return (higher - lower) / 6


# %% wrong move_chance: the ends are 1 and 6
# says: It should be
def move_chance(piece, alive):
    lower = max([p for p in alive if p < piece], default=1)
    higher = min([p for p in alive if p > piece], default=6)
    return (higher - lower - 1) / 6


# %% wrong move_chance: all alike
# says: Count the faces on which this one may move
def move_chance(piece, alive):
    return 1 / len(alive)


# %% wrong move_chance: only the faces next door
# says: It should be
def move_chance(piece, alive):
    return (1 + sum(1 <= f <= 6 and f not in alive for f in (piece - 1, piece + 1))) / 6


# %% right move_chance: the neighbours in the sorted list
def move_chance(piece, alive):
    ends = [0, *alive, 7]
    at = ends.index(piece)
    return (ends[at + 1] - ends[at - 1] - 1) / 6


# %% right judge: the formula
def judge(state, rng):
    if state.is_over():
        return state.score(0)
    return 1 / (1 + math.exp(-0.3 * evaluation.quick_evaluate(state)))


# %% right judge: odds, from the slower evaluation
def judge(state, rng):
    odds = np.exp(0.3 * evaluation.evaluate(state)) if not state.is_over() else None
    return state.score(0) if odds is None else odds / (1 + odds)


# %% right judge: by tanh
def judge(state, rng=None):
    if not state.is_over():
        return 0.5 + math.tanh(0.15 * evaluation.quick_evaluate(state)) / 2
    return 1 - state.score(1)


# %% wrong judge: no case for a finished game
# says: So do not guess: return Red's score, `state.score(0)`
def judge(state, rng):
    return 1 / (1 + math.exp(-0.3 * evaluation.quick_evaluate(state)))


# %% wrong judge: the sign is lost
# says: Return Red's, whoever is to move; mind the minus
def judge(state, rng):
    if state.is_over():
        return state.score(0)
    return 1 / (1 + math.exp(0.3 * evaluation.quick_evaluate(state)))


# %% wrong judge: the factor is lost
# says: Multiply the evaluation by 0.3
def judge(state, rng):
    if state.is_over():
        return state.score(0)
    return 1 / (1 + math.exp(-evaluation.quick_evaluate(state)))


# %% wrong judge: Blue's real score
# says: That is Blue's score: return Red's score, `state.score(0)`
def judge(state, rng):
    if state.is_over():
        return state.score(1)
    return 1 / (1 + math.exp(-0.3 * evaluation.quick_evaluate(state)))


# %% wrong judge: the score of the side to move
# says: That is Blue's score: return Red's score, `state.score(0)`
def judge(state, rng):
    if state.is_over():
        return state.score(state.side())
    return 1 / (1 + math.exp(-0.3 * evaluation.quick_evaluate(state)))


# %% right games_to_show: the formula
def games_to_show(share):
    return 1.96**2 * share * (1 - share) / (share - 0.5) ** 2


# %% right games_to_show: rounded up
def games_to_show(share):
    return math.ceil((1.96 * math.sqrt(share * (1 - share)) / (share - 0.5)) ** 2)


# %% right games_to_show: counting up
def games_to_show(share):
    n = 1
    while share - 1.96 * math.sqrt(share * (1 - share) / n) <= 0.5:
        n += 1
    return n


# %% right games_to_show: rounded down
def games_to_show(share):
    return int(3.8416 * share * (1 - share) / (share - 0.5) ** 2)


# %% wrong games_to_show: 1.96 is not squared
# says: It should be
def games_to_show(share):
    return 1.96 * share * (1 - share) / (share - 0.5) ** 2


# %% wrong games_to_show: the lead is not squared
# says: It should be
def games_to_show(share):
    return 1.96**2 * share * (1 - share) / (share - 0.5)


# %% wrong games_to_show: the whole width of the interval
# says: It should be
def games_to_show(share):
    return (2 * 1.96) ** 2 * share * (1 - share) / (share - 0.5) ** 2


# %% wrong games_to_show: no 1.96
# says: The margin is 1.96 standard errors, and not one
def games_to_show(share):
    return share * (1 - share) / (share - 0.5) ** 2


# %% wrong games_to_show: the share as the margin
# says: It should be
def games_to_show(share):
    return 1.96**2 * share * (1 - share) / share**2


# %% right turns_to_goal: a dictionary of answers
known = {}


def turns_to_goal(pieces):
    key = frozenset(pieces.items())
    if (4, 4) in pieces.values():
        return 0
    if key not in known:
        best = [min(map(turns_to_goal, race_moves(pieces, face))) for face in range(1, 7)]
        known[key] = 1 + np.mean(best)
    return known[key]


# %% right turns_to_goal: a game for the lesson's expectimax, in fractions
@functools.cache
def race(placed, face):
    if (4, 4) in dict(placed).values():
        return Fraction(0)
    if face == 0:
        return 1 + sum(race(placed, roll) for roll in range(1, 7)) / 6
    return min(race(frozenset(after.items()), 0) for after in race_moves(dict(placed), face))


def turns_to_goal(pieces):
    return race(frozenset(pieces.items()), 0)


# %% right turns_to_goal: looks eight turns ahead, and rounds
@functools.cache
def ahead(placed, depth):
    if depth == 0 or (4, 4) in dict(placed).values():
        return 0
    rolls = [race_moves(dict(placed), face) for face in range(1, 7)]
    return 1 + sum(min(ahead(frozenset(p.items()), depth - 1) for p in roll) for roll in rolls) / 6


def turns_to_goal(pieces):
    return round(ahead(frozenset(pieces.items()), 8), 2)


# %% wrong turns_to_goal: the nearest piece's distance
# says: the die may name another piece
def turns_to_goal(pieces):
    return min(max(4 - row, 4 - column) for row, column in pieces.values())


# %% wrong turns_to_goal: never captures
# says: captures it
def turns_to_goal(pieces):
    return turns_with_rules(pieces, captures=False)


# %% wrong turns_to_goal: always the diagonal
# says: Try all three
def turns_to_goal(pieces):
    return turns_with_rules(pieces, straight=True)


# %% wrong turns_to_goal: the nearest number moves
# says: chooses between the next higher and the next lower
def turns_to_goal(pieces):
    return turns_with_rules(
        pieces, may_move=lambda face, alive: [min(alive, key=lambda n: (abs(n - face), n))]
    )


# %% wrong turns_to_goal: the average piece's distance
# says: It should be
def turns_to_goal(pieces):
    return np.mean([4 - min(square) for square in pieces.values()])
