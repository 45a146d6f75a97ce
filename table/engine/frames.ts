import { type View, withNews } from "../../runtime/index";
import type { Frame, FrameNews } from "./api";

/** Makes whole frames of a worker's news. It must be given all of them, in order. */
export class FrameReader {
  private readonly views = new Map<string, View>();

  read({ seat, askedOpenly, ...rest }: FrameNews): Frame {
    const key = JSON.stringify(rest.viewer);
    const view = withNews(this.views.get(key) ?? null, seat);
    this.views.set(key, view);
    return { ...rest, question: seat.question, view: askedOpenly ? { ...view, waiting: askedOpenly } : view };
  }
}
