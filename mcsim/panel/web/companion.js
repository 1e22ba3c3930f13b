// The controls and picture of one side's player, if it has any. Python says which there are.

function makeCompanion(side, send, files) {
  const whose = make("b", { class: `mc-side${side}` });
  const element = make("div", { class: "mc-row mc-companion", role: "group" }, whose);
  const picture = make("div", { class: "mc-aside" });
  const switches = new Map();

  function control([label, kind], name) {
    const press = () => send("press", { side, label });
    if (kind === "button") return button(name, press);
    if (kind === "save") return button(name, () => files.save({ side, label }));
    if (kind === "load") return button(name, () => files.load("import", { side, label }));
    switches.set(label, make("input", { type: "checkbox", onchange: press }));
    return make("label", {}, switches.get(label), name);
  }

  function update({ companions, names }) {
    const companion = companions[side];
    element.hidden = !companion;
    picture.hidden = !companion?.picture;
    if (!companion) return;
    say(whose, `${companion.whose}:`);
    element.setAttribute("aria-label", `The player of ${companion.whose}`);
    if (!whose.nextSibling) element.append(...companion.controls.map((each) => control(each, names[each[0]])));
    for (const [label, , on] of companion.controls) if (switches.has(label)) switches.get(label).checked = on;
    picture.innerHTML = companion.picture; // Escaped by Python.
  }

  return { element, picture, update };
}
