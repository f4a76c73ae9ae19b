declare const svmviz: ReturnType<typeof import("../../stage/web/element.js").install>;

interface StageElement extends HTMLElement {
  attach(queue: InstanceType<typeof svmviz.Queue>): void;
}

/** The part of anywidget's model that the playground uses. */
interface WidgetModel {
  get(name: string): string;
  on(event: string, listener: () => void): void;
  send(message: object): void;
}
