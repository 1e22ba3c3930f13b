// The review on a board: its progress, a graph to click on, and the game's turning points.

function makeReview(send) {
  let review;
  const bar = make("progress", { "aria-label": "Positions reviewed" });
  const progress = make("div", { class: "mc-row" }, bar, button("Stop", () => send("stop_review")));
  const graph = make("div", { class: "mc-graph", onclick: jump });
  const summary = make("div", { class: "mc-small" });
  const mistakes = make("div", { class: "mc-mistakes", role: "group", "aria-label": "Turning points" });
  const element = make("div", { class: "mc-review" }, graph, progress, summary, mistakes);

  function jump(event) {
    const { left, width } = graph.getBoundingClientRect();
    const [from, to] = review.span;
    const share = ((event.clientX - left) / width - from) / (to - from);
    send("show", { at: Math.round(share * (review.total - 1)) });
  }

  function update(shown) {
    review = shown.review;
    element.hidden = !review;
    if (!review) return;
    graph.innerHTML = review.graph; // Python has escaped the words in it.
    progress.hidden = !review.running;
    Object.assign(bar, { max: review.total, value: review.done });
    say(summary, review.summary);
    offer(mistakes, review.mistakes, true, ([at, words]) => button(words, () => send("show", { at })));
  }

  return { element, update };
}
