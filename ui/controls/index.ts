import "./controls.css";

export { Button, IconButton } from "./button";
export { Checkbox } from "./checkbox";
export { Dialog } from "./dialog";
export { Empty } from "./empty";
export { Popover } from "./popover";
export { Prose } from "./prose";
export { Radios } from "./radios";
export { Select } from "./select";
export { Tooltip } from "./tooltip";
