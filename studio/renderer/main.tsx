import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "../../ui/styles/tokens.css";
import "../../ui/styles/base.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/app";
import { connectHost } from "./shell/commands";

connectHost();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
