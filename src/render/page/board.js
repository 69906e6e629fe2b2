"use strict";

// Draws one position with one scene. Text reaches the page through textContent alone.

const CELL = 72;
const MARGIN = 22;
const GROUP_TINTS = ["#ffd84d", "#6fd3c7", "#f59ab8", "#a8b5ff", "#b8d96b", "#f2a65a"];

// Each role has its own outline, so that none is told by colour alone.
const ROLES = {
  pattern: ["circle", "pattern"],
  extra: ["diamond", "fin or key digit"],
  assumed: ["hexagon", "assumed in turn"],
  on: ["circle", "true in the chain"],
  off: ["square", "false in the chain"],
  "color-a": ["circle", "first colour"],
  "color-b": ["square", "second colour"],
  "color-c": ["diamond", "first colour, other cluster"],
  "color-d": ["hexagon", "second colour, other cluster"],
  placed: ["ring", "placed"],
  eliminated: ["cross", "eliminated"],
};

function add(parent, tag, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

function drawMark(svg, role, { x, y }, radius) {
  const outline = ROLES[role][0];
  const style = { class: `mark ${role}` };
  const corners = { square: [4, 0.5, 1.25], diamond: [4, 0, 1.25], hexagon: [6, 0, 1.12] }[outline];
  if (corners) {
    const [count, turn, scale] = corners;
    const points = Array.from({ length: count }, (_, at) => {
      const angle = ((at + turn) * 2 * Math.PI) / count;
      return [x + radius * scale * Math.cos(angle), y + radius * scale * Math.sin(angle)];
    });
    add(svg, "polygon", { ...style, points: points.join(" ") });
  } else if (outline === "cross") {
    const reach = radius * 1.05;
    add(svg, "circle", { ...style, cx: x, cy: y, r: radius });
    add(svg, "path", { ...style, d: `M${x - reach} ${y + reach}L${x + reach} ${y - reach}` });
  } else {
    add(svg, "circle", { ...style, cx: x, cy: y, r: radius });
  }
}

class Board {
  constructor(svg, start) {
    this.svg = svg;
    this.symbols = start.symbols;
    this.box = start.box;
    this.size = start.symbols.length;
    this.across = Math.max(start.box.cols, start.box.rows);
    this.pitch = (CELL - 6) / this.across;
  }

  // The centre of a candidate's place in its cell.
  spot({ row, col }, symbol) {
    const at = this.symbols.indexOf(symbol);
    const down = Math.ceil(this.size / this.across);
    return {
      x: (col - 0.5) * CELL + ((at % this.across) - (this.across - 1) / 2) * this.pitch,
      y: (row - 0.5) * CELL + (Math.floor(at / this.across) - (down - 1) / 2) * this.pitch,
    };
  }

  // `cells` has each cell's `symbol` or `candidates`, row by row. `wrong` lists cells to frame.
  draw(cells, scene, wrong) {
    const { svg, size } = this;
    const side = size * CELL;
    svg.replaceChildren();
    svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${side + MARGIN + 3} ${side + MARGIN + 3}`);
    // A large grid scrolls rather than shrink past reading.
    svg.style.minWidth = size > 9 ? `${size * this.across * 10}px` : "";
    const tip = { id: "tip", viewBox: "0 0 10 10", refX: 8, refY: 5, orient: "auto" };
    const marker = add(svg, "marker", { ...tip, markerUnits: "userSpaceOnUse", markerWidth: 9, markerHeight: 9 });
    add(marker, "path", { class: "tip", d: "M0 0L10 5L0 10z" });
    add(svg, "rect", { class: "paper", width: side, height: side });
    scene.groups.forEach((group, index) => group.forEach((cell) => this.drawGroupCell(cell, index)));
    this.drawLines();
    scene.houses.forEach((house) => this.drawHouse(house, "house", 3));
    scene.covers.forEach((house) => this.drawHouse(house, "cover", 6));
    if (scene.groups.length > 1) this.drawTags(scene.groups);
    scene.arrows.forEach((arrow) => this.drawArrow(arrow));
    for (const mark of scene.marks) drawMark(svg, mark.role, this.spot(mark, mark.symbol), this.pitch * 0.44);
    cells.forEach((cell) => this.drawDigits(cell, scene.marks));
    wrong.forEach(({ row, col }) => this.drawFrame("wrong", row - 1, col - 1, 1, 1, 4));
  }

  drawFrame(style, top, left, rows, cols, inset) {
    const [x, y] = [left * CELL + inset, top * CELL + inset];
    const [width, height] = [cols * CELL - 2 * inset, rows * CELL - 2 * inset];
    return add(this.svg, "rect", { class: style, x, y, width, height, rx: inset });
  }

  drawGroupCell({ row, col }, index) {
    const tint = GROUP_TINTS[index % GROUP_TINTS.length];
    this.drawFrame("group", row - 1, col - 1, 1, 1, 2).setAttribute("fill", tint);
  }

  // Each set's letter sits on the top edge of its cells.
  drawTags(groups) {
    const taken = new Map();
    groups.forEach((group, index) => {
      for (const { row, col } of group) {
        const before = taken.get(`${row} ${col}`) ?? 0;
        taken.set(`${row} ${col}`, before + 1);
        const [x, y] = [(col - 1) * CELL + 25 + before * 22, (row - 1) * CELL + 3];
        const fill = GROUP_TINTS[index % GROUP_TINTS.length];
        add(this.svg, "rect", { x: x - 5, y: y - 6, width: 10, height: 12, rx: 3, fill });
        add(this.svg, "text", { class: "tag", x, y, "font-size": 10 }, String.fromCharCode(97 + (index % 26)));
      }
    });
  }

  drawLines() {
    const { svg, size, box } = this;
    for (let at = 0; at <= size; at++) {
      const [offset, side] = [at * CELL, size * CELL];
      add(svg, "path", { class: at % box.rows ? "thin" : "thick", d: `M0 ${offset}H${side}` });
      add(svg, "path", { class: at % box.cols ? "thin" : "thick", d: `M${offset} 0V${side}` });
      if (at === size) break;
      const label = { class: "axis", "font-size": 13 };
      add(svg, "text", { ...label, x: offset + CELL / 2, y: -MARGIN / 2 }, `c${at + 1}`);
      add(svg, "text", { ...label, x: -MARGIN / 2 - 1, y: offset + CELL / 2 }, `r${at + 1}`);
    }
  }

  drawHouse({ kind, number }, style, inset) {
    const { size, box } = this;
    const at = number - 1;
    const area = {
      row: [at, 0, 1, size],
      column: [0, at, size, 1],
      box: [Math.floor(at / box.rows) * box.rows, (at % box.rows) * box.cols, box.rows, box.cols],
    };
    this.drawFrame(style, ...area[kind], inset);
  }

  // An arrow joins the nearest candidates of two nodes, and bends to clear those between.
  drawArrow({ from, to, is_strong }) {
    const [starts, ends] = [from, to].map((node) => node.cells.map((cell) => this.spot(cell, node.symbol)));
    for (const spots of [starts, ends].filter((it) => it.length > 1)) {
      add(this.svg, "polyline", { class: "tie", points: spots.map(({ x, y }) => [x, y]).join(" ") });
    }
    const pairs = starts.flatMap((a) => ends.map((b) => ({ a, b, length: Math.hypot(b.x - a.x, b.y - a.y) })));
    const [nearest] = pairs.filter((it) => it.length > 0).sort((p, q) => p.length - q.length);
    if (!nearest) return;
    const { a, b, length } = nearest;
    const bend = (length < 1.5 * this.pitch ? this.pitch * 1.1 : Math.min(26, 8 + length / 10)) / length;
    const via = { x: (a.x + b.x) / 2 + (b.y - a.y) * bend, y: (a.y + b.y) / 2 - (b.x - a.x) * bend };
    const [start, end] = [a, b].map((spot) => {
      const share = (this.pitch * 0.5) / Math.hypot(via.x - spot.x, via.y - spot.y);
      return [spot.x + (via.x - spot.x) * share, spot.y + (via.y - spot.y) * share];
    });
    const d = `M${start}Q${via.x},${via.y} ${end}`;
    add(this.svg, "path", { class: is_strong ? "strong" : "weak", d, "marker-end": "url(#tip)" });
  }

  drawDigits(cell, marks) {
    if (cell.symbol) {
      const centre = { x: (cell.col - 0.5) * CELL, y: (cell.row - 0.5) * CELL };
      add(this.svg, "text", { class: cell.isGiven ? "given" : "entry", ...centre, "font-size": 42 }, cell.symbol);
    }
    for (const symbol of cell.candidates) {
      const isMarked = marks.some((it) => it.row === cell.row && it.col === cell.col && it.symbol === symbol);
      const style = { class: isMarked ? "candidate marked" : "candidate", "font-size": this.pitch * 0.74 };
      add(this.svg, "text", { ...style, ...this.spot(cell, symbol) }, symbol);
    }
  }
}

// The key to what a scene uses.
function drawLegend(list, scene) {
  list.replaceChildren();
  const entry = (meaning, draw) => {
    const item = add(list, "li", {});
    // The parser gives the element its namespace, so the script need not name a URL.
    item.innerHTML = '<svg viewBox="0 0 36 24" aria-hidden="true"></svg>';
    draw(item.firstChild);
    item.append(meaning);
  };
  const area = { x: 2, y: 3, width: 32, height: 18, rx: 3 };
  if (scene.houses.length) entry("house of the pattern", (svg) => add(svg, "rect", { ...area, class: "house" }));
  if (scene.covers.length) entry("cover house", (svg) => add(svg, "rect", { ...area, class: "cover" }));
  if (scene.groups.length) {
    const meaning = scene.groups.length > 1 ? "sets of cells, by letter" : "cells of the pattern";
    entry(meaning, (svg) => add(svg, "rect", { ...area, class: "group", fill: GROUP_TINTS[0] }));
  }
  for (const role of new Set(scene.marks.map((it) => it.role))) {
    entry(ROLES[role][1], (svg) => drawMark(svg, role, { x: 18, y: 12 }, 8.5));
  }
  for (const kind of new Set(scene.arrows.map((it) => (it.is_strong ? "strong" : "weak")))) {
    entry(`${kind} link`, (svg) => add(svg, "path", { class: kind, d: "M2 12H34" }));
  }
}
