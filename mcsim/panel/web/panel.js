// The play panel. It draws what Python sends and reports what is pressed; it knows no rule.

// On a phone the controls for these may be a screen away from the board that they change.
const SEEN_ON_THE_BOARD = ["show", "step", "hint", "new", "previous", "open"];

function clockText(seconds) {
  const whole = Math.floor(seconds);
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function makeSeat(side, send) {
  const name = make("b");
  const kind = make("select", { onchange: () => send("seat", { side, kind: kind.value }) });
  const strength = make("select", {
    onchange: () => send("seat", { side, kind: kind.value, strength: strength.value }),
  });
  const clock = make("span", { class: "mc-clock", role: "timer" });
  const menus = make("span", { class: "mc-menus" }, kind, strength);
  const element = make("div", { class: `mc-seat mc-side${side}` }, name, menus, clock);

  function update(shown) {
    const [title, level] = shown.chosen[side];
    const menu = new Map(shown.menu);
    if (!menu.has(title)) menu.set(title, [level]); // A player whom a loaded file names.
    const strengths = menu.get(title);
    say(name, shown.sides[side]);
    fill(kind, [...menu.keys()], title, shown.names);
    fill(strength, strengths, level, shown.names);
    strength.hidden = strengths.length < 2;
    kind.setAttribute("aria-label", `${shown.sides[side]} is played by`);
    strength.setAttribute("aria-label", `Strength of ${shown.sides[side]}`);
    clock.setAttribute("aria-label", `Clock of ${shown.sides[side]}`);
    element.classList.toggle("mc-turn", shown.mover === side);
  }

  return { element, clock, update };
}

function makeOutlook() {
  const words = make("div", { class: "mc-small mc-opinion" });
  const [first, second] = [make("b", { class: "mc-side0" }), make("b", { class: "mc-side1" })];
  const share = make("span");
  const bar = make("span", { class: "mc-bar", "aria-hidden": "true" }, share);
  const element = make("div", {}, words, make("div", { class: "mc-outlook" }, first, bar, second));

  function update({ outlook, sides }) {
    const known = outlook.share !== null;
    const percent = Math.round(100 * outlook.share);
    say(words, outlook.text);
    say(first, known ? `${sides[0]} ${percent}%` : sides[0]);
    say(second, known ? `${100 - percent}% ${sides[1]}` : sides[1]);
    share.style.width = `${percent}%`;
    bar.classList.toggle("mc-unknown", !known);
  }

  return { element, update };
}

function makeHistory(send) {
  const list = make("div", { class: "mc-moves", role: "group", "aria-label": "Moves" });
  list.dataset.placeholder = "The moves will appear here.";
  let last = 0;
  const steps = [
    button("«", () => send("show", { at: 0 }), { "aria-label": "Go to the start" }),
    button("‹", () => send("step", { by: -1 }), { "aria-label": "Back one move" }),
    button("›", () => send("step", { by: 1 }), { "aria-label": "Forward one move" }),
    button("»", () => send("show", { at: last }), { "aria-label": "Go to the last move" }),
  ];
  const branch = button("Play from here", () => send("branch"));
  const row = make("div", { class: "mc-row mc-steps" }, ...steps, branch);

  function update(shown) {
    last = shown.last;
    let number = 0;
    list.replaceChildren(
      ...shown.moves.map(({ name, side, at }) =>
        button(side === null ? `rolled ${name}` : `${++number}. ${name}`, () => send("show", { at }), {
          class: `mc-side${side}`,
          tabindex: -1, // The four step buttons do the same from the keyboard.
          "aria-current": at === shown.shown,
        }),
      ),
    );
    const current = list.querySelector('[aria-current="true"]');
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
    steps.forEach((step, at) => allow(step, at < 2 ? shown.shown > 0 : shown.shown < last));
    allow(branch, shown.shown < last);
  }

  return { list, steps: row, update };
}

async function render({ model, el }) {
  keepListening(model);
  // A board opens empty, and its first position follows in a message of its own.
  if (!("status" in model.get("shown"))) await new Promise((go) => model.on("change:shown", go));
  let shown;
  let received;
  let stoppedAt = null;
  const line = makeLine(model);
  const reveal = (element) => element.scrollIntoView({ block: "nearest" });

  function send(name, details, buffers) {
    line.send(name, details, buffers);
    if (SEEN_ON_THE_BOARD.includes(name)) reveal(stage);
  }

  const rules = make("div", { class: "mc-small mc-rules" });
  const status = make("div", { class: "mc-status", role: "status" });
  const notice = make("div", { class: "mc-notice", role: "alert" });
  const legend = make("span");
  const spoken = make("span", { class: "mc-unseen" });
  const undo = button("Undo", () => send("undo"));
  const hint = button("Hint", () => send("hint"));
  const look = button("Review", () => send("review"));
  const review = makeReview(send);
  const pause = button("Pause", () => send("pause", { paused: !shown.paused }), { class: "mc-pause" });
  const fresh = button("New game", () => send("new"), { class: "mc-primary" });
  const board = makeBoard((details) => send("click", { ...details, seen: shown.seen }));
  const choices = make("div", { class: "mc-row mc-choices", role: "group", "aria-label": "Play a move" });
  choices.dataset.heading = "Play:";
  const choice = ([move, name]) => button(name, () => send("move", { move, seen: shown.seen }));
  const dice = makeDice(send);
  const written = make("div", { class: "mc-small" });
  const seats = [makeSeat(0, send), makeSeat(1, send)];
  const [outlook, history, files] = [makeOutlook(), makeHistory(send), makeFiles(model, send)];
  const companions = [0, 1].map((side) => makeCompanion(side, send, files));
  const caption = make("div", { class: "mc-small mc-legend", "aria-live": "polite" }, legend, spoken);
  // The step buttons stay with the board, so that both fit on one small screen.
  const stage = make("div", { class: "mc-main" }, rules, status, board.element, choices, caption, history.steps);

  const panel = make(
    "div",
    { class: "mcsim mcsim-panel", role: "group", onkeydown: keepKey },
    stage,
    make(
      "div",
      { class: "mc-controls" },
      notice,
      review.element,
      dice.element,
      make("div", { class: "mc-row" }, fresh, undo, hint, look, pause),
      ...seats.map((seat) => seat.element),
      outlook.element,
      history.list,
      files.element,
      ...companions.map((each) => each.element),
      files.games,
      files.notice,
      written,
    ),
    ...companions.map((each) => each.picture),
  );
  el.append(panel);

  function tick() {
    // A new board has no height until Jupyter has put it on the page.
    if (model.get("scroll_to") && stage.offsetHeight) {
      reveal(stage);
      model.set("scroll_to", false);
      model.save_changes();
    }
    const trouble = line.check();
    const lost = trouble !== "" && trouble !== "busy";
    say(notice, TROUBLES[trouble] ?? (shown.aboutFile ? "" : shown.notice));
    panel.classList.toggle("mc-lost", lost);
    stage.dataset.trouble = TROUBLES[trouble] ?? "";
    for (const control of panel.querySelectorAll("select, input")) control.disabled = trouble !== "";
    stoppedAt = lost ? (stoppedAt ?? performance.now()) : null;
    const extra = Math.max(0, (stoppedAt ?? performance.now()) - received) / 1000;
    seats.forEach(({ clock }, side) =>
      say(clock, clockText(shown.clocks[side] + (shown.running === side ? extra : 0))),
    );
  }

  function update() {
    const hadNoReview = shown?.review === null;
    [shown, received] = [model.get("shown"), performance.now()];
    panel.setAttribute("aria-label", shown.title);
    panel.classList.toggle("mc-thinking", shown.thinking);
    say(status, shown.status);
    status.style.setProperty("--letters", shown.status.length);
    say(rules, shown.rules);
    say(legend, shown.legend);
    say(spoken, shown.spoken);
    say(written, shown.written);
    shown.colours.forEach((name, side) => panel.style.setProperty(`--side${side}`, `var(--mc-${name})`));
    say(pause, shown.paused ? "Play on" : "Pause");
    // Once the buttons for moves have had room, they keep it, so that nothing below them jumps.
    choices.style.minHeight = `${choices.offsetHeight}px`;
    offer(choices, shown.buttons, shown.open, choice);
    shown.buttons.forEach(([move], at) => {
      const [, chance = "", isBest = false] = shown.rated.find(([rated]) => rated === move) ?? [];
      Object.assign(choices.children[at].dataset, { chance, isBest });
    });
    allow(undo, shown.canUndo);
    allow(hint, shown.canHint);
    allow(look, shown.canReview);
    allow(pause, shown.canPause);
    for (const part of [board, dice, ...seats, outlook, history, files, ...companions, review]) part.update(shown);
    // As much of a new review is shown as fits on the screen with the whole board.
    if (shown.review && hadNoReview) [review.element, stage].forEach(reveal);
    tick();
  }

  model.on("change:shown", update);
  update();
  const timer = setInterval(tick, 100);
  return () => (clearInterval(timer), line.close());
}

export default { render };
