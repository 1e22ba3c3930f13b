// Saving and loading, the choice among a file's games, and the way back to an earlier game.

const MOST_UPLOAD_BYTES = 8e6; // Jupyter drops the connection at a message of 10 MB.

function makeFiles(model, send) {
  let ticket; // The same panel may be on the page twice, and only the one that asked should save.
  let purpose;
  let loading = false;
  const save = (details) => send("save", { ...details, ticket: (ticket = Math.random()) });
  const load = (...what) => ((purpose = what), chooser.click());
  const chooser = make("input", { type: "file", hidden: "", onchange: upload });
  const games = make("select", {
    class: "mc-games",
    "aria-label": "Game in the file",
    onchange: () => send("open", { number: games.selectedIndex + 1 }),
  });
  const notice = make("div", { class: "mc-notice mc-file-notice", "aria-live": "assertive" });
  const estimates = make("input", {
    type: "checkbox",
    onchange: () => send("estimates", { shown: estimates.checked }),
  });
  const previous = button("Previous game", () => send("previous"));
  const element = make(
    "div",
    { class: "mc-row" },
    button("Save", () => save({})),
    button("Load", () => load("load", {})),
    previous,
    chooser,
    make("label", {}, estimates, "Show estimates"),
  );

  // What Load has to say stands just below the buttons, and is brought onto a small screen.
  function tell(words) {
    say(notice, words);
    if (loading && words) notice.scrollIntoView({ block: "nearest" });
    loading &&= !words;
  }

  async function upload() {
    const [file] = chooser.files;
    const [name, details] = purpose ?? ["load", {}];
    [loading, purpose] = [true, undefined];
    if (file?.size > MOST_UPLOAD_BYTES) {
      tell(`${file.name} is too large: the board loads files of up to 8 MB.`);
    } else if (file) {
      send(name, { ...details, file: file.name }, [await file.arrayBuffer()]);
    }
    chooser.value = "";
  }

  let opened = 0;
  function list() {
    games.replaceChildren();
    for (const title of model.get("games")) games.append(make("option", {}, title));
    games.selectedIndex = opened - 1;
  }

  model.on("msg:custom", (reply, buffers) => reply.file && reply.ticket === ticket && download(reply.file, buffers[0]));
  model.on("change:games", list);
  list();

  function update(shown) {
    const [number, count] = shown.library;
    estimates.checked = shown.estimates;
    allow(previous, shown.canGoBack);
    games.hidden = count < 2;
    if (number !== opened) games.selectedIndex = (opened = number) - 1;
    tell(shown.aboutFile ? shown.notice : "");
  }

  return { element, games, notice, update, save, load };
}
