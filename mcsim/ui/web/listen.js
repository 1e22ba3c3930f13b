// If a busy page takes over two seconds to load a widget's script, anywidget still draws the widget,
// but refuses every message from Python for good. Then the messages are led past it, to ipywidgets.
function keepListening(model) {
  // `model` is anywidget's wrapper, and only an event hands over the model inside it.
  model.on("change:probe", (inner) =>
    inner?._handle_comm_msg?.({ content: { data: {} } })?.catch(() => {
      const ipywidgets = Object.getPrototypeOf(Object.getPrototypeOf(inner));
      inner.comm?.on_msg((message) => ipywidgets._handle_comm_msg.call(inner, message));
      inner.comm?.send({ method: "request_state" });
    }),
  );
  model.set("probe", true);
}
