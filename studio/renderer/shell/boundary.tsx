import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button, Empty } from "../../../ui/controls/index";

/** Keeps a fault in one pane from blanking the window, and unsaved edits with it. */
export class Boundary extends Component<{ readonly children: ReactNode }, { readonly failed: boolean }> {
  override state: { readonly failed: boolean } = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <Empty icon={TriangleAlert} title="This pane couldn't be drawn">
        <p>Your files are safe.</p>
        <Button onClick={() => this.setState({ failed: false })}>Try again</Button>
      </Empty>
    );
  }
}
