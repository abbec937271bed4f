// Unpacks texts and highlights code. Both happen only when somebody opens a page, so grading pays for neither.
"use strict";

const packs = new Map();

async function inflate(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), each => each.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function unpack(address) {
  const [id, place] = address.split("/");
  if (!packs.has(id)) packs.set(id, inflate(id));
  return (await packs.get(id))[place];
}

const CELL_MARKER = "# %% cell ";
const KEYWORDS = "False None True and as assert async await break class continue def del elif else except " +
  "finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
const WORD = String.raw`[\p{L}\p{N}_]`;
// A group's name is the class that its text gets. Other words are matched too, so that none is split.
const TOKEN = new RegExp([
  String.raw`(?<aside>#[^\n]*)`,
  String.raw`(?<long>[rRbBuUfF]{0,2}(?<quotes>"""|''')(?:[^\\]|\\[^])*?(?:\k<quotes>|\\?$))`,
  String.raw`(?<text>[rRbBuUfF]{0,2}(?:"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?))`,
  `(?<keyword>(?:${KEYWORDS.replaceAll(" ", "|")})(?!${WORD}))`,
  String.raw`(?<defined>(?<=\b(?:def|class) )${WORD}+)`,
  String.raw`(?<figure>\d[\w.]*)`,
  `${WORD}+`,
].join("|"), "gu");
const KINDS = ["aside", "long", "text", "keyword", "defined", "figure"];

function* pieces(source) {
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    const kind = KINDS.find(name => match.groups[name] !== undefined);
    if (!kind) continue;
    yield [source.slice(end, match.index), ""];
    yield [match[0], kind];
    end = match.index + match[0].length;
  }
  yield [source.slice(end), ""];
}

// An element for each line. One that has more than a comment or a docstring is marked as `isCode`.
function highlighted(source) {
  const lines = [document.createElement("div")];
  for (const [text, kind] of pieces(source)) {
    text.split("\n").forEach((part, at) => {
      if (at) lines.push(document.createElement("div"));
      if (!part) return;
      const line = lines.at(-1);
      line.append(kind ? Object.assign(document.createElement("span"), {className: kind, textContent: part}) : part);
      line.isCode ||= kind !== "aside" && kind !== "long" && part.trim() !== "";
    });
  }
  return lines;
}

// Fills each listing in `root`, and returns their lines, counted on from one to the next.
async function fillCode(root) {
  let all = [];
  for (const listing of root.querySelectorAll("[data-code]")) {
    const lines = highlighted(await unpack(listing.dataset.code));
    all = all.concat(lines);
    if (lines.length > 1 && !lines.at(-1).hasChildNodes()) lines.pop();
    numberLines(lines, "notebook" in listing.dataset);
    for (const line of lines) listing.append(line);
  }
  return all;
}

// As in the grader's messages: a notebook's lines are counted within each cell.
function numberLines(lines, isNotebook) {
  let number = 0;
  lines.forEach((line, at) => {
    const startsCell = each => isNotebook && each?.textContent.startsWith(CELL_MARKER);
    if (startsCell(line)) {
      number = 0;
      line.dataset.cell = "";
      line.textContent = `Cell ${line.textContent.slice(CELL_MARKER.length)}`;
    } else if (startsCell(lines[at + 1]) && !line.hasChildNodes()) {
      line.hidden = true;
    } else {
      line.dataset.line = ++number;
    }
  });
}

// Gives each task a button that brings its definition into sight. Python uses the last of a name.
function linkTasks(root) {
  const definitions = [...root.querySelectorAll(".attempt[open] .file[open] .defined")];
  for (const task of root.querySelectorAll("[data-task]")) {
    const line = definitions.findLast(each => each.textContent === task.dataset.task)?.parentElement;
    if (!line) continue;
    const button = Object.assign(document.createElement("button"), {className: "to-code", textContent: "code"});
    button.onclick = () => {
      root.querySelector(".current")?.classList.remove("current");
      line.classList.add("current");
      line.closest(".file").open = line.closest(".attempt").open = true;
      const column = line.closest(".attempts");
      if (getComputedStyle(column).position !== "sticky") return line.scrollIntoView();
      column.scrollTop += line.getBoundingClientRect().top - column.getBoundingClientRect().top - 40;
    };
    task.querySelector("h3 span").append(button);
  }
}
