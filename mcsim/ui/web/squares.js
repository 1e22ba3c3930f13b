// The board: Python's picture, under a grid of squares that takes mouse, touch and keys.

function makeBoard(onSquare) {
  const picture = make("div", { "aria-hidden": "true" });
  const grid = make("div", { class: "mc-grid", role: "grid", onkeydown });
  const element = make("div", { class: "mc-board" }, picture, grid);
  let squares = [];
  let columns = 0;
  let drawn = "";

  // The board is one tab stop, and the arrow keys move within it.
  function rest(at) {
    squares.forEach((square, each) => (square.tabIndex = each === at ? 0 : -1));
  }

  function onkeydown(event) {
    const at = squares.indexOf(event.target);
    const column = at % columns;
    const to = {
      ArrowLeft: column > 0 ? at - 1 : at,
      ArrowRight: column < columns - 1 ? at + 1 : at,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: at - column,
      End: at - column + columns - 1,
    }[event.key];
    if (event.key === "Enter" || event.key === " ") onSquare(at);
    else if (to !== undefined) squares[to]?.focus();
    else return;
    event.preventDefault();
  }

  function build(count) {
    squares = Array.from({ length: count }, (_, at) =>
      make("div", { role: "gridcell", onclick: () => onSquare(at), onfocus: () => rest(at) }),
    );
    grid.replaceChildren();
    for (let at = 0; at < count; at += columns) {
      grid.append(make("div", { role: "row" }, ...squares.slice(at, at + columns)));
    }
    rest(Math.floor(count / 2));
  }

  function update(shown) {
    const { labels } = shown.grid;
    if (drawn !== shown.picture) picture.innerHTML = drawn = shown.picture; // Escaped by Python.
    if (labels.length !== squares.length) {
      columns = shown.grid.columns;
      build(labels.length);
    }
    for (const edge of ["left", "top", "width", "height"]) {
      grid.style[edge] = `${100 * shown.grid[edge]}%`;
    }
    labels.forEach((label, at) => squares[at].setAttribute("aria-label", label));
    grid.setAttribute("aria-label", `${shown.title} board. Arrow keys move, Enter plays.`);
    grid.classList.toggle("mc-open", shown.open);
  }

  return { element, update };
}
