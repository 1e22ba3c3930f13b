// Small helpers for building the page. Text goes in as text, never as markup.

function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// Writing the same words again would make a screen reader repeat them.
function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

// A button that is truly disabled drops the keyboard's focus, so it is only marked as such.
function allow(button, allowed) {
  button.setAttribute("aria-disabled", String(!allowed));
}

function button(label, action, attributes = {}) {
  const onclick = (event) => event.currentTarget.getAttribute("aria-disabled") !== "true" && action();
  return make("button", { type: "button", onclick, ...attributes }, label);
}

// Rebuilding a menu would close it under the hand that is using it.
function fill(select, options, chosen, names) {
  if (JSON.stringify([...select.options].map((option) => option.value)) !== JSON.stringify(options)) {
    select.replaceChildren(...options.map((value) => make("option", { value }, names[value])));
    delete select.dataset.chosen;
  }
  if (select.dataset.chosen !== chosen) select.value = select.dataset.chosen = chosen;
}

// A row with a button for each [value, name]. It is rebuilt only when they change, to keep the focus.
function offer(row, choices, allowed, makeButton) {
  if (row.dataset.choices !== JSON.stringify(choices)) {
    const focused = [...row.children].indexOf(document.activeElement);
    row.dataset.choices = JSON.stringify(choices);
    row.replaceChildren(...choices.map(makeButton));
    row.children[Math.min(focused, choices.length - 1)]?.focus();
  }
  for (const each of row.children) allow(each, allowed);
}

function download(file, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// To JupyterLab a plain key is a command: Enter edits the cell, and "d" twice deletes it.
function keepKey(event) {
  const forJupyter = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
  if (!forJupyter && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
}
