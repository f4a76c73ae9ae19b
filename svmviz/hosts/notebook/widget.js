/** Joins the stage to a notebook's widget. The stage's script, which defines `svmviz`, precedes it. */

export default () => {
  // Every view of one widget shares its queue, which numbers their changes.
  const queue = new svmviz.Queue();
  return {
    /** @param {{ model: WidgetModel }} widget */
    initialize({ model }) {
      /** @type {(name: string, receive: (value: any) => void) => void} */
      const follow = (name, receive) => {
        const read = () => model.get(name) && receive(JSON.parse(model.get(name)));
        model.on(`change:${name}`, read);
        read();
      };
      queue.send = (message) => model.send(message);
      follow("_stage_view", (view) => queue.receive(view));
      follow("_afterword", (afterword) => queue.receiveAfterword(afterword));
      return () => {
        queue.send = () => {};
      };
    },

    /** @param {{ model: WidgetModel, el: HTMLElement }} widget */
    render({ model, el }) {
      const [host, style] = [document.createElement("div"), document.createElement("style")];
      const stage = /** @type {StageElement} */ (document.createElement("svm-stage"));
      style.textContent = model.get("_style");
      // Otherwise 1 makes the cell a heading, and Ctrl+Z undoes the notebook's last edit.
      host.dataset.lmSuppressShortcuts = "true";
      host.attachShadow({ mode: "open" }).append(style, stage);
      el.append(host);
      stage.attach(queue);
      return () => host.remove();
    },
  };
};
