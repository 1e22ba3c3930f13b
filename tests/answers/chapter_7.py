"""Model-written answers to chapter 7's exercises. `test_answers.py` explains the form."""
# ruff: noqa


# %% right softmax: assigning through the mask
def softmax(logits, legal):
    powers = np.zeros(len(logits))
    powers[legal] = np.exp(logits[legal] - logits[legal].max())
    return powers / powers.sum()


# %% right softmax: minus infinity
def softmax(logits, legal):
    z = np.where(legal, logits, -np.inf)
    return np.exp(z - np.logaddexp.reduce(z))


# %% right softmax: plain Python
def softmax(logits, legal):
    top = max(z for z, allowed in zip(logits, legal) if allowed)
    powers = [math.exp(z - top) if allowed else 0 for z, allowed in zip(logits, legal)]
    return np.array([power / sum(powers) for power in powers])


# %% wrong softmax: nothing is taken off
# says: Take the highest logit off them all first
def softmax(logits, legal):
    powers = np.zeros(len(logits))
    powers[legal] = np.exp(logits[legal])
    return powers / powers.sum()


# %% wrong softmax: the highest of all is taken off
# says: Take off the highest *legal* logit, and leave the
def softmax(logits, legal):
    powers = np.zeros(len(logits))
    powers[legal] = np.exp(logits[legal] - logits.max())
    return powers / powers.sum()


# %% wrong softmax: masked after dividing
# says: Take out the illegal moves before you divide
def softmax(logits, legal):
    powers = np.exp(logits - logits.max())
    return legal * powers / powers.sum()


# %% wrong softmax: the legal moves alone
# says: It should be
def softmax(logits, legal):
    powers = np.zeros(len(logits))
    powers[legal] = np.exp(logits[legal] - logits[legal].max())
    return powers[legal] / powers.sum()


# %% wrong softmax: illegal logits are set to 0
# says: Set the odds of illegal moves to 0
def softmax(logits, legal):
    powers = np.exp(logits * legal - (logits * legal).max())
    return powers / powers.sum()


# %% wrong softmax: the logits are changed
# says: Work on a new one: `a = a +
def softmax(logits, legal):
    logits[~legal] = -np.inf
    powers = np.exp(logits - logits.max())
    return powers / powers.sum()


# %% right forward: matrix products
def forward(net, x, legal):
    hidden = np.maximum(net["W"] @ x + net["b"], 0)
    policy = softmax(net["P"] @ hidden, legal)
    value = 1 / (1 + np.exp(-net["v"] @ hidden))
    return hidden, policy, value


# %% right forward: unit by unit
def forward(net, x, legal):
    hidden = np.array([max(0, sum(row * x) + bias) for row, bias in zip(net["W"], net["b"])])
    logits = np.array([sum(row * hidden) for row in net["P"]])
    return [hidden, softmax(logits, legal), 1 / (1 + math.exp(-sum(net["v"] * hidden)))]


# %% right forward: a mask and tanh
def forward(net, x, legal):
    hidden = np.dot(x, net["W"].T) + net["b"]
    hidden[hidden < 0] = 0
    return hidden, softmax(hidden @ net["P"].T, legal), (1 + np.tanh(hidden @ net["v"] / 2)) / 2


# %% wrong forward: no bias
# says: Add the biases
def forward(net, x, legal):
    hidden = np.maximum(net["W"] @ x, 0)
    policy = softmax(net["P"] @ hidden, legal)
    value = 1 / (1 + np.exp(-net["v"] @ hidden))
    return hidden, policy, value


# %% wrong forward: no ReLU
# says: Replace each negative sum by 0
def forward(net, x, legal):
    hidden = net["W"] @ x + net["b"]
    policy = softmax(net["P"] @ hidden, legal)
    value = 1 / (1 + np.exp(-net["v"] @ hidden))
    return hidden, policy, value


# %% wrong forward: the bias after the ReLU
# says: Add the biases before the ReLU
def forward(net, x, legal):
    hidden = np.maximum(net["W"] @ x, 0) + net["b"]
    policy = softmax(net["P"] @ hidden, legal)
    value = 1 / (1 + np.exp(-net["v"] @ hidden))
    return hidden, policy, value


# %% wrong forward: the value's logit
# says: Put the sum through the logistic function
def forward(net, x, legal):
    hidden = np.maximum(net["W"] @ x + net["b"], 0)
    policy = softmax(net["P"] @ hidden, legal)
    value = net["v"] @ hidden
    return hidden, policy, value


# %% wrong forward: the sign is lost
# says: The logistic function has a minus sign in its
def forward(net, x, legal):
    hidden = np.maximum(net["W"] @ x + net["b"], 0)
    policy = softmax(net["P"] @ hidden, legal)
    value = 1 / (1 + np.exp(net["v"] @ hidden))
    return hidden, policy, value


# %% wrong forward: the policy's logits
# says: Put them through `softmax`
def forward(net, x, legal):
    hidden = np.maximum(net["W"] @ x + net["b"], 0)
    policy = net["P"] @ hidden
    value = 1 / (1 + np.exp(-net["v"] @ hidden))
    return hidden, policy, value


# %% right loss: through the mask
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.sum(shares[legal] * np.log(policy[legal]))
    for_value = -(score * np.log(value) + (1 - score) * np.log(1 - value))
    return for_policy + for_value


# %% right loss: one list of surprises
def loss(net, example):
    _, policy, value = forward(net, example.x, example.legal)
    pairs = [*zip(example.shares, policy), (example.score, value), (1 - example.score, 1 - value)]
    return sum(-share * math.log(p) for share, p in pairs if share > 0)


# %% right loss: a tiny number under the logarithm
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    return -shares @ np.log(policy + 1e-12) - np.log(value**score * (1 - value) ** (1 - score))


# %% wrong loss: the illegal moves too
# says: Take only the legal moves
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.sum(shares * np.log(policy))
    for_value = -(score * np.log(value) + (1 - score) * np.log(1 - value))
    return for_policy + for_value


# %% wrong loss: the sign is lost
# says: A probability's logarithm is negative, so both parts need
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.sum(shares[legal] * np.log(policy[legal]))
    for_value = -(score * np.log(value) + (1 - score) * np.log(1 - value))
    return -for_policy - for_value


# %% wrong loss: the value's squared error
# says: It should be
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.sum(shares[legal] * np.log(policy[legal]))
    for_value = (score - value) ** 2
    return for_policy + for_value


# %% wrong loss: a bracket is lost
# says: Put brackets round them
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.sum(shares[legal] * np.log(policy[legal]))
    for_value = -score * np.log(value) + (1 - score) * np.log(1 - value)
    return for_policy + for_value


# %% wrong loss: a mean over the moves
# says: Add up the moves' surprises, and do not average
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.mean(shares[legal] * np.log(policy[legal]))
    for_value = -(score * np.log(value) + (1 - score) * np.log(1 - value))
    return for_policy + for_value


# %% wrong loss: half of the value's part
# says: The value's part has a second term, for losing
def loss(net, example):
    x, legal, shares, score = example
    _, policy, value = forward(net, x, legal)
    for_policy = -np.sum(shares[legal] * np.log(policy[legal]))
    for_value = -(score * np.log(value))
    return for_policy + for_value


# %% right gradient: the short forms
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% right gradient: both outputs in one matrix
def gradient(net, example):
    hidden, policy, value = forward(net, example.x, example.legal)
    errors = np.append(policy - example.shares, value - example.score)
    top = errors[:, None] * hidden
    d_sums = np.where(hidden > 0, np.vstack([net["P"], net["v"]]).T @ errors, 0)
    return dict(v=top[-1], P=top[:-1], b=d_sums, W=d_sums[:, None] * example.x)


# %% right gradient: unit by unit
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    slopes = {name: np.zeros_like(weights) for name, weights in net.items()}
    for unit in np.flatnonzero(hidden):
        slopes["P"][:, unit] = (policy - shares) * hidden[unit]
        slopes["v"][unit] = (value - score) * hidden[unit]
        error = sum((policy - shares) * net["P"][:, unit]) + (value - score) * net["v"][unit]
        slopes["b"][unit], slopes["W"][unit] = error, error * x
    return slopes


# %% wrong gradient: target minus output
# says: An error is output minus target
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = shares - policy, score - value
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: no ReLU
# says: A unit that is off passes no error back
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: the value's error does not go back
# says: A hidden unit gets the value's error too
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: the outer product is turned
# says: It is the outer product of the sums' errors
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(x, d_sums), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: the bias skips the ReLU
# says: A unit that is off passes no error back
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_hidden}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: times the unit and not whether it is on
# says: Multiply by `hidden > 0`, not by `hidden`
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * hidden
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: the logistic's slope once more
# says: It is the value's error times `hidden`
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, (value - score) * value * (1 - value)
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% right gradient: a unit at exactly 0 counts as on
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (net["W"] @ x + net["b"] >= 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% wrong gradient: measured slopes
# says: Work them out by the chain rule
from mcsim.zero.exercises import measured_slopes


def gradient(net, example):
    return {name: measured_slopes(loss, net, example, name) for name in net}


# %% wrong gradient: the target is changed
# says: Work on a new one: `a = a +
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    shares -= policy
    d_logits, d_value = -shares, value - score
    d_hidden = d_logits @ net["P"] + d_value * net["v"]
    d_sums = d_hidden * (hidden > 0)
    slopes = {"W": np.outer(d_sums, x), "b": d_sums}
    return slopes | {"P": np.outer(d_logits, hidden), "v": d_value * hidden}


# %% right step: a comprehension
def step(net, example, rate=0.05):
    slopes = gradient(net, example)
    return {name: net[name] - rate * slopes[name] for name in net}


# %% right step: a deep copy
def step(net, example, rate=0.05):
    import copy

    new = copy.deepcopy(net)
    for name, slopes in gradient(net, example).items():
        new[name] -= rate * slopes
    return new


# %% right step: name by name
def step(net, example, rate=0.05):
    g = gradient(net, example)
    W, b, P, v = (np.subtract(net[name], g[name] * rate) for name in "WbPv")
    return dict(v=v, P=P, b=b, W=W)


# %% wrong step: uphill
# says: Take the slope away
def step(net, example, rate=0.05):
    slopes = gradient(net, example)
    return {name: net[name] + rate * slopes[name] for name in net}


# %% wrong step: the rate is fixed
# says: Use the `rate` that is passed in
def step(net, example, rate=0.05):
    slopes = gradient(net, example)
    return {name: net[name] - 0.05 * slopes[name] for name in net}


# %% wrong step: a shallow copy
# says: Work on a new one: `a = a +
def step(net, example, rate=0.05):
    new = net.copy()
    for name, slopes in gradient(net, example).items():
        new[name] -= rate * slopes
    return new


# %% wrong step: the old dictionary is filled anew
# says: Work on a new one: `a = a +
def step(net, example, rate=0.05):
    for name, slopes in gradient(net, example).items():
        net[name] = net[name] - rate * slopes
    return net


# %% wrong step: a new gradient after each part
# says: Work out all the slopes first, and take `rate`
def step(net, example, rate=0.05):
    new = dict(net)
    for name in net:
        new[name] = new[name] - rate * gradient(new, example)[name]
    return new


# %% right puct_score: the formula
def puct_score(child, parent_visits, c):
    average = child.total / child.visits if child.visits else 0.5
    return average + c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)


# %% right puct_score: two cases
def puct_score(child, parent_visits, c):
    bonus = c * child.prior * parent_visits**0.5
    if child.visits == 0:
        return 0.5 + bonus
    return child.total / child.visits + bonus / (child.visits + 1)


# %% right puct_score: catching the division
def puct_score(node, N, c):
    try:
        Q = node.total / node.visits
    except ZeroDivisionError:
        Q = 1 / 2
    return Q + np.sqrt(N / (1 + node.visits) ** 2) * node.prior * c


# %% wrong puct_score: an untried child's average is 0
# says: The average of a child with no visits counts
def puct_score(child, parent_visits, c):
    average = child.total / child.visits if child.visits else 0
    return average + c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)


# %% wrong puct_score: the root covers the division
# says: Only the parent's visits are under the root
def puct_score(child, parent_visits, c):
    average = child.total / child.visits if child.visits else 0.5
    return average + c * child.prior * math.sqrt(parent_visits / (1 + child.visits))


# %% wrong puct_score: no prior
# says: Multiply the bonus by the prior
def puct_score(child, parent_visits, c):
    average = child.total / child.visits if child.visits else 0.5
    return average + c * math.sqrt(parent_visits) / (1 + child.visits)


# %% wrong puct_score: no bonus for an untried child
# says: A child with no visits gets its bonus too
def puct_score(child, parent_visits, c):
    average = child.total / child.visits if child.visits else 0.5
    if child.visits == 0:
        return 0.5
    return average + c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)


# %% wrong puct_score: the total and not the average
# says: Divide the total by the visits, to get the
def puct_score(child, parent_visits, c):
    average = child.total if child.visits else 0.5
    return average + c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)


# %% wrong puct_score: a child that has only lost counts as untried
# says: Ask whether it has `visits`
def puct_score(child, parent_visits, c):
    average = child.total / child.visits if child.total else 0.5
    return average + c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)


# %% right simulate: a loop and a path
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% right simulate: recursion, with both players' scores
def simulate(root, state, judge, c):
    def visit(node, state):
        if state.is_over():
            scores = [state.score(0), state.score(1)]
        elif node.children:
            moves = list(node.children)
            move = moves[np.argmax([puct_score(node.children[m], node.visits, c) for m in moves])]
            scores = visit(node.children[move], state.play(move))
        else:
            priors, value = judge(state)
            mover = state.player()
            node.children = {m: Node(prior=priors[m], owner=mover) for m in state.legal_moves()}
            scores = {mover: value, 1 - mover: 1 - value}
        node.visits += 1
        node.total += scores[node.owner]
        return scores

    visit(root, state)


# %% right simulate: the last of equal children, and the mover's score
def simulate(root, state, judge, c):
    path = [root]
    while len(path[-1].children) > 0:
        parent = path[-1]
        _, move = max((puct_score(n, parent.visits, c), m) for m, n in parent.children.items())
        path.append(parent.children[move])
        state = state.play(move)
    if state.is_over():
        player, value = 1, state.score(1)
    else:
        player, (policy, value) = state.player(), judge(state)
        path[-1].children.update({m: Node(policy[m], player) for m in state.legal_moves()})
    while path:
        node = path.pop()
        node.visits += 1
        node.total += value if node.owner == player else 1 - value


# %% wrong simulate: the judge's value is taken for player 0's
# says: The value from `judge` is the mover's: turn it
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: the children belong to the next player
# says: A child's owner is the player to move in
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], 1 - state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: the root's visits as N
# says: With c = 1, the tree goes wrong in simulation 8. The node reached by the moves [1] has
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = root.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: the root is left out
# says: Every node of the path gains one visit, the
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path[1:]:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: the priors are taken in turn
# says: A child's prior is `policy[move]`
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for at, move in enumerate(state.legal_moves()):
            node.children[move] = Node(policy[at], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: a finished game is judged
# says: Ask `is_over()`
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if not state.legal_moves():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: the move is not played
# says: Play each move that you select, and at the
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: c is always 1
# says: With c = 3, the tree goes wrong in simulation 5. The root has
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, 1))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], state.player())
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% wrong simulate: the owners are taken to alternate
# says: A child's owner is the player to move in
def simulate(root, state, judge, c):
    node, path = root, [root]
    while node.children:
        N = node.visits
        move, node = max(node.children.items(), key=lambda pair: puct_score(pair[1], N, c))
        state = state.play(move)
        path.append(node)
    if state.is_over():
        score = state.score(0)
    else:
        policy, value = judge(state)
        score = value if state.player() == 0 else 1 - value
        for move in state.legal_moves():
            node.children[move] = Node(policy[move], 1 - node.owner)
    for node in path:
        node.visits += 1
        node.total += score if node.owner == 0 else 1 - score


# %% right play_game: notes, and then the scores
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state = state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% right play_game: recursion
def play_game(state, search, rng):
    def rest(state):
        if state.is_over():
            return [], state
        shares = search(state)
        later, final = rest(state.play(int(rng.choice(len(shares), p=shares))))
        legal = legal_mask(state, len(shares))
        return [Example(inputs(state), legal, shares, final.score(state.player())), *later], final

    return rest(state)[0]


# %% right play_game: backwards, with a draw of its own
def play_game(state, search, rng):
    states, found = [state], []
    while not states[-1].is_over():
        found.append(search(states[-1]))
        states.append(states[-1].play(int(np.argmax(rng.multinomial(1, found[-1])))))
    final, examples = states.pop(), []
    while states:
        state, shares = states.pop(), found.pop()
        legal, score = legal_mask(state, len(shares)), final.score(state.player())
        examples.append(Example(x=inputs(state), legal=legal, shares=shares, score=score))
    return examples


# %% wrong play_game: player 0's score for all
# says: Ask each position's `player()`, since the players need not
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state = state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(0)) for x, legal, shares, mover in notes]


# %% wrong play_game: always the favourite
# says: Draw each move with `rng.choice(len(shares), p=shares)`
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state = state.play(int(np.argmax(shares)))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% wrong play_game: nine moves
# says: It is `legal_mask(state, len(shares))`, for the same position as
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, 9), shares, state.player()))
        state = state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% wrong play_game: any legal move
# says: Draw each move with `rng.choice(len(shares), p=shares)`
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state = state.play(rng.choice(state.legal_moves()))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% wrong play_game: the other player's score
# says: Ask each position's `player()`, since the players need not
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state = state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(1 - mover)) for x, legal, shares, mover in notes]


# %% wrong play_game: the shares as the mask
# says: Use `legal_mask`
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), shares > 0, shares, state.player()))
        state = state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% wrong play_game: X is taken to move first
# says: Ask each position's `player()`, since the players need not
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, len(notes) % 2))
        state = state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% wrong play_game: plain tuples
# says: Return a list of `Example`s, not &#91;(array(&#91;0., 0., 0
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state = state.play(rng.choice(len(shares), p=shares))
    return [(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% right play_game: searching again for the examples
def play_game(state, search, rng):
    states = []
    while not state.is_over():
        states.append(state)
        state = state.play(rng.choice(len(search(state)), p=search(state)))
    return [
        Example(inputs(s), legal_mask(s, len(search(s))), search(s), state.score(s.player()))
        for s in states
    ]


# %% wrong play_game: the new position is dropped
# says: Keep the new position: `state = state.play(move)`
def play_game(state, search, rng):
    notes = []
    while not state.is_over():
        shares = search(state)
        notes.append((inputs(state), legal_mask(state, len(shares)), shares, state.player()))
        state.play(rng.choice(len(shares), p=shares))
    return [Example(x, legal, shares, state.score(mover)) for x, legal, shares, mover in notes]


# %% right alphazero: a slice
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + self_play(net))[-1000:]
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% right alphazero: a deque, and the draws at once
def alphazero(net, self_play, step, games, rng):
    from collections import deque

    memory, history = deque(maxlen=1000), [net]
    while len(history) <= games:
        memory.extend(self_play(history[-1]))
        net = history[-1]
        for at in rng.integers(0, len(memory), size=40):
            net = step(net, memory[at])
        history.append(net)
    return history[1:]


# %% right alphazero: the newest first, with keywords
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        for example in self_play(net=net):
            memory.insert(0, example)
        del memory[1000:]
        for _ in range(40):
            net = step(net=net, example=memory[int(rng.random() * len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: the oldest are kept
# says: Forget all but the latest 1,000 examples: `memory[-1000:]`
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + self_play(net))[:1000]
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: nothing is forgotten
# says: Forget all but the latest 1,000 examples: `memory[-1000:]`
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = memory + self_play(net)
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: the latest game alone
# says: Draw each example at random from the whole memory
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = self_play(net)
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: the new network is dropped
# says: Keep what `step` returns
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + self_play(net))[-1000:]
        for _ in range(40):
            step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: a network for each step
# says: Note the network in `history` once a round, after
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + self_play(net))[-1000:]
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
            history.append(net)
    return history


# %% wrong alphazero: one example for all forty steps
# says: Draw a new example for each of the 40
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + self_play(net))[-1000:]
        example = memory[rng.integers(len(memory))]
        for _ in range(40):
            net = step(net, example)
        history.append(net)
    return history


# %% wrong alphazero: a whole game as one example
# says: `rng.choice` would turn the memory into an array, so
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + [self_play(net)])[-1000:]
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: the first network plays every game
# says: Keep what `step` returns
def alphazero(net, self_play, step, games, rng):
    memory, history, first = [], [], net
    for _ in range(games):
        memory = (memory + self_play(first))[-1000:]
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% wrong alphazero: a memory of 100
# says: Draw each example at random from the whole memory
def alphazero(net, self_play, step, games, rng):
    memory, history = [], []
    for _ in range(games):
        memory = (memory + self_play(net))[-100:]
        for _ in range(40):
            net = step(net, memory[rng.integers(len(memory))])
        history.append(net)
    return history


# %% right tiny_gradient: with a mask
def tiny_gradient(net, example):
    x, score = example
    h = max(net["w"] * x + net["b"], 0)
    d_z = 1 / (1 + math.exp(-net["v"] * h)) - score
    d_s = d_z * net["v"] * (h > 0)
    return {"w": d_s * x, "b": d_s, "v": d_z * h}


# %% right tiny_gradient: a unit that is off returns early
def tiny_gradient(net, example):
    s = net["w"] * example[0] + net["b"]
    if s <= 0:
        return dict.fromkeys(net, 0)
    error = 1 / (1 + np.exp(-net["v"] * s)) - example[1]
    return dict(v=error * s, b=error * net["v"], w=error * net["v"] * example[0])


# %% right tiny_gradient: through the logarithm and the sigmoid
def tiny_gradient(net, example):
    x, t = example
    h = np.maximum(net["w"] * x + net["b"], 0)
    value = 1 / (1 + np.exp(-net["v"] * h))
    d_z = (-t / value + (1 - t) / (1 - value)) * value * (1 - value)
    d_s = np.where(h > 0, d_z * net["v"], 0)
    return {"w": d_s * x, "b": d_s, "v": d_z * h}


# %% wrong tiny_gradient: no ReLU
# says: A unit that is off
def tiny_gradient(net, example):
    x, score = example
    h = max(net["w"] * x + net["b"], 0)
    d_z = 1 / (1 + math.exp(-net["v"] * h)) - score
    d_s = d_z * net["v"]
    return {"w": d_s * x, "b": d_s, "v": d_z * h}


# %% wrong tiny_gradient: the error skips v
# says: multiply it by `v`
def tiny_gradient(net, example):
    x, score = example
    h = max(net["w"] * x + net["b"], 0)
    d_z = 1 / (1 + math.exp(-net["v"] * h)) - score
    d_s = d_z * (h > 0)
    return {"w": d_s * x, "b": d_s, "v": d_z * h}


# %% wrong tiny_gradient: times the weight itself
# says: by `x`, not by `w`
def tiny_gradient(net, example):
    x, score = example
    h = max(net["w"] * x + net["b"], 0)
    d_z = 1 / (1 + math.exp(-net["v"] * h)) - score
    d_s = d_z * net["v"] * (h > 0)
    return {"w": d_s * net["w"], "b": d_s, "v": d_z * h}


# %% wrong tiny_gradient: target minus output
# says: The sign is reversed
def tiny_gradient(net, example):
    x, score = example
    h = max(net["w"] * x + net["b"], 0)
    d_z = score - 1 / (1 + math.exp(-net["v"] * h))
    d_s = d_z * net["v"] * (h > 0)
    return {"w": d_s * x, "b": d_s, "v": d_z * h}


# %% right layer_gradient: the short forms
def layer_gradient(W, x, errors):
    return np.outer(errors, x), errors @ W


# %% right layer_gradient: a transpose
def layer_gradient(W, x, errors):
    return errors[:, None] * x, W.T @ errors


# %% right layer_gradient: lists
def layer_gradient(W, x, errors):
    return [[e * each for each in x] for e in errors], [sum(errors * column) for column in W.T]


# %% wrong layer_gradient: turned
# says: Rows and columns are swapped
def layer_gradient(W, x, errors):
    return np.outer(x, errors), errors @ W


# %% wrong layer_gradient: averaged
# says: do not average
def layer_gradient(W, x, errors):
    return np.outer(errors, x), errors @ W / len(errors)


# %% wrong layer_gradient: only the last path
# says: gets the sum
def layer_gradient(W, x, errors):
    return np.outer(errors, x), errors[-1] * W[-1]


# %% wrong layer_gradient: in the other order
# says: slopes for `W` first
def layer_gradient(W, x, errors):
    return errors @ W, np.outer(errors, x)


# %% right quick_learner: turned as it goes
def quick_learner(examples, rng):
    turn, mirror = np.array([6, 3, 0, 7, 4, 1, 8, 5, 2]), np.array([2, 1, 0, 5, 4, 3, 8, 7, 6])
    net = new_network(18, 64, 9, rng)
    examples = list(examples)
    for _ in range(8000):
        at, order = rng.integers(len(examples)), [turn, mirror][rng.integers(2)]
        x, legal, shares, score = examples[at]
        examples[at] = Example(x[np.append(order, order + 9)], legal[order], shares[order], score)
        net = step(net, examples[at])
    return lambda x, legal: forward(net, x, legal)[1]


# %% right quick_learner: ten shared weights
def quick_learner(examples, rng):
    board = np.arange(9).reshape(3, 3)
    lines = [*board, *board.T, [0, 4, 8], [2, 4, 6]]
    through = np.array([[square in line for line in lines] for square in range(9)], int)

    def features(x):
        return through @ np.eye(10)[(3 * x[:9] @ through + x[9:] @ through).astype(int)]

    w = np.zeros(10)
    for x, legal, shares, _ in 10 * examples:
        w -= 0.1 * (softmax(features(x) @ w, legal) - shares) @ features(x)
    return lambda x, legal: features(x) @ w


# %% right quick_learner: a vote of the eight views
def quick_learner(examples, rng):
    board = np.arange(9).reshape(3, 3)
    orders = [np.rot90(side, k).ravel() for side in (board, board.T) for k in range(4)]
    net = new_network(18, 128, 9, rng)
    for at in rng.integers(len(examples), size=5000):
        net = step(net, examples[at])

    def policy(x, legal):
        votes = np.zeros(9)
        for order in orders:
            votes[order] += forward(net, x[np.append(order, order + 9)], legal[order])[1]
        return votes

    return policy


# %% wrong quick_learner: plain training
# says: The limit is 15%
def quick_learner(examples, rng):
    net = new_network(18, 64, 9, rng)
    for at in rng.integers(len(examples), size=5000):
        net = step(net, examples[at])
    return lambda x, legal: forward(net, x, legal)[1]


# %% wrong quick_learner: the board turns and the target does not
# says: The limit is 15%
def quick_learner(examples, rng):
    turn, mirror = np.array([6, 3, 0, 7, 4, 1, 8, 5, 2]), np.array([2, 1, 0, 5, 4, 3, 8, 7, 6])
    net = new_network(18, 64, 9, rng)
    examples = list(examples)
    for _ in range(3000):
        at, order = rng.integers(len(examples)), [turn, mirror][rng.integers(2)]
        x, legal, shares, score = examples[at]
        examples[at] = Example(x[np.append(order, order + 9)], legal, shares, score)
        net = step(net, examples[at])
    return lambda x, legal: forward(net, x, legal)[1]


# %% wrong quick_learner: the board and the mask turn, and the target does not
# says: does each target still match its board
def quick_learner(examples, rng):
    turn = np.array([6, 3, 0, 7, 4, 1, 8, 5, 2])
    net = new_network(18, 64, 9, rng)
    for at in rng.integers(len(examples), size=500):
        x, legal, shares, score = examples[at]
        for _ in range(rng.integers(4)):
            x, legal = x[np.append(turn, turn + 9)], legal[turn]
        net = step(net, Example(x, legal, shares, score))
    return lambda x, legal: forward(net, x, legal)[1]


# %% wrong quick_learner: the solver
# says: plays to lose
def quick_learner(examples, rng):
    best = {inputs(state).tobytes(): state for state in positions}
    return lambda x, legal: [move in census.best_moves(best[x.tobytes()]) for move in range(9)]


# %% wrong quick_learner: a network and no function
# says: Return a function
def quick_learner(examples, rng):
    return new_network(18, 64, 9, rng)


# %% wrong quick_learner: all that forward returns
# says: keep only `[1]`
def quick_learner(examples, rng):
    net = new_network(18, 64, 9, rng)
    return lambda x, legal: forward(net, x, legal)


# %% wrong quick_learner: a move and no policy
# says: a number for each
def quick_learner(examples, rng):
    return lambda x, legal: np.argmax(legal)


# %% wrong gradient: lists, which step cannot multiply
# says: np.array
def gradient(net, example):
    x, legal, shares, score = example
    hidden, policy, value = forward(net, x, legal)
    d_logits, d_value = policy - shares, value - score
    d_sums = (d_logits @ net["P"] + d_value * net["v"]) * (hidden > 0)
    d_W = [[error * each for each in x] for error in d_sums]
    return {"W": d_W, "b": d_sums, "P": np.outer(d_logits, hidden), "v": d_value * hidden}
