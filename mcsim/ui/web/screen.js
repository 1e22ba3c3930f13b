// Shows the picture and caption that Python sends, and asks for the next frame while playing.
const GONE = "This widget has lost its Python kernel. Run its cell again, or reload a demonstration.";
const AWAY = "The connection is lost. Waiting for it to come back; if it does not, reload the page.";

function render({ model, el }) {
  keepListening(model);
  el.classList.add("mcsim", "mcsim-screen");
  const notice = el.appendChild(document.createElement("div"));
  notice.setAttribute("role", "alert");
  const picture = el.appendChild(document.createElement("div"));
  const caption = el.appendChild(document.createElement("p"));
  const kernel = model.widget_manager?.kernel;
  let gone = false;
  let timer;
  let wasNarrow = model.get("narrow");

  function askForNext() {
    clearTimeout(timer);
    const playing = model.get("playing") && !notice.textContent;
    // A screen reader should hear single steps, and not every frame of an animation.
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) timer = setTimeout(() => model.send({ next: true }), model.get("pause_ms"));
  }

  // Jupyter would keep clicks for a kernel that it cannot reach, so the controls are switched off.
  function checkKernel() {
    gone ||= kernel.isDisposed || /restarting|terminating|dead/.test(kernel.status);
    const away = kernel.connectionStatus !== "connected";
    const words = gone ? GONE : away ? AWAY : "";
    if (words === notice.textContent) return;
    notice.textContent = words;
    const controls = el.closest(".mcsim-live")?.firstElementChild;
    for (const part of [picture, controls]) part?.toggleAttribute("inert", Boolean(words));
    askForNext();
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
  const signals = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed] : [];
  signals.forEach((signal) => signal.connect(checkKernel));
  show();
  return () => {
    clearTimeout(timer);
    ruler.disconnect();
    signals.forEach((signal) => signal.disconnect(checkKernel));
  };
}

export default { render };
