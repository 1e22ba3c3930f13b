// Shows the picture and caption that Python sends, and asks for the next frame while playing.
function render({ model, el }) {
  el.classList.add("mcsim", "mcsim-screen");
  const picture = el.appendChild(document.createElement("div"));
  const caption = el.appendChild(document.createElement("p"));
  let timer;
  let wasNarrow = model.get("narrow");

  function askForNext() {
    clearTimeout(timer);
    const playing = model.get("playing");
    // A screen reader should hear single steps, and not every frame of an animation.
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) timer = setTimeout(() => model.send({ next: true }), model.get("pause_ms"));
  }

  async function show() {
    const frame = model.get("frame");
    const fresh = document.createElement("div");
    fresh.innerHTML = frame.picture ?? ""; // Python escapes all text in it.
    await fresh.querySelector("img")?.decode().catch(() => {}); // Swap without a flash.
    if (frame.count !== model.get("frame").count) return;
    picture.replaceChildren(...fresh.childNodes);
    caption.textContent = frame.caption;
    askForNext();
  }

  picture.addEventListener("click", ({ clientX, clientY }) => {
    const drawing = picture.querySelector("svg");
    if (!drawing) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
    model.send({ click: [x, y] });
  });
  model.on("change:frame", show);
  model.on("change:playing", askForNext);
  const ruler = new ResizeObserver(() => {
    const narrow = el.clientWidth < 520;
    if (!el.clientWidth || narrow === wasNarrow) return;
    model.set("narrow", (wasNarrow = narrow));
    model.save_changes();
  });
  ruler.observe(el);
  show();
  return () => (clearTimeout(timer), ruler.disconnect());
}

export default { render };
