import type { Bytes } from "../../host/host";
import type { Drawing } from "./draw";

const SCALE = 2;
const MARGIN = 20;
const LINE = 20;
const INHERITED = ["fill", "stroke", "font-family", "font-size", "font-variant-numeric"];

export interface Caption {
  readonly title: string;
  readonly lines: readonly string[];
}

/** A PNG of a plot, under a caption and a key that let it stand alone. It takes its colours from the card. */
export async function imageOf(card: HTMLElement, { svg, legend }: Drawing, { title, lines }: Caption): Promise<Bytes> {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This window can't draw a picture.");
  const { color, backgroundColor, fontFamily } = getComputedStyle(card);
  const [width, height] = [Number(svg.getAttribute("width")), Number(svg.getAttribute("height"))];
  // The theme's variables have values only inside the page.
  const holder = card.appendChild(document.createElement("div"));
  holder.hidden = true;
  holder.append(svg);
  const colours = legend.map(({ colour }) => {
    holder.style.color = colour;
    return getComputedStyle(holder).color;
  });
  holder.style.color = "";
  const picture = await rasterised(svg).finally(() => holder.remove());

  const small = `12px ${fontFamily}`;
  pen.font = small;
  const keyed = legend.map(({ glyph, label }) => `${glyph} ${label}`);
  const widest = Math.max(width, ...[...lines, keyed.join("      ")].map((line) => pen.measureText(line).width));
  const top = MARGIN + LINE * (1 + lines.length + Math.sign(legend.length)) + 8;
  canvas.width = (widest + 2 * MARGIN) * SCALE;
  canvas.height = (top + height + MARGIN) * SCALE;
  pen.scale(SCALE, SCALE);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.textBaseline = "top";
  pen.fillStyle = color;
  pen.font = `600 15px ${fontFamily}`;
  pen.fillText(title, MARGIN, MARGIN - 2, widest);
  pen.font = small;
  for (const [index, line] of lines.entries()) pen.fillText(line, MARGIN, MARGIN + LINE * (index + 1));
  let x = MARGIN;
  for (const [index, text] of keyed.entries()) {
    pen.fillStyle = colours[index] ?? color;
    pen.fillText(text, x, top - LINE - 8);
    x += pen.measureText(`${text}      `).width;
  }
  pen.drawImage(picture, MARGIN, top, width, height);

  const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!blob) throw new Error("The picture is too large.");
  return new Uint8Array(await blob.arrayBuffer());
}

/** An image can't see the page's variables, so each part takes its colours and font with it. */
async function rasterised(plot: Element): Promise<HTMLImageElement> {
  const copy = document.importNode(plot, true);
  const parts = [plot, ...plot.querySelectorAll("*")];
  for (const [index, part] of [copy, ...copy.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(parts[index] ?? plot);
    part.setAttribute("style", INHERITED.map((name) => `${name}: ${style.getPropertyValue(name)}`).join("; "));
  }
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}
