"use strict";
const FIELDS = ["score", "comment", "note"];
const byId = (id) => document.getElementById(id);
const page = byId("bar").dataset;
const cards = [...document.querySelectorAll("article")].map((element) => {
  const card = { ...JSON.parse(element.dataset.card), element, inputs: {} };
  card.key = JSON.stringify([card.students[0].student, card.code]);
  for (const field of FIELDS) card.inputs[field] = element.querySelector(`[name=${field}]`);
  return card;
});
// By card: what was typed, the codes of the rows that it replaces, and the stamp of its first save.
// A draft is kept, and is in every save, until a grading run has read it.
let drafts = {};
const stampsRead = new Set(page.stamps.split(" "));

const marker = () => byId("marker").value.trim();
const asFileName = (text) => text.replace(/[^\p{L}\p{N}]+/gu, "_");
const sheetName = () => `${asFileName(marker())}-${page.task}`;
const isMe = (name) => asFileName(name).toLowerCase() === asFileName(marker()).toLowerCase();
const isOthers = (card) => card.given && !(card.given.is_in_sheet && isMe(card.given.by));
const draftsKey = () => `pacgrade ${page.place} ${sheetName().toLowerCase()}.csv`;
const isUnsaved = () => cards.some((card) => drafts[card.key] && !drafts[card.key].stamp);

// A browser may forbid storage. The page then works without it.
function recall(key) {
  try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
}
function remember(key, value) {
  try { localStorage.setItem(key, JSON.stringify(value)); } catch { /* as above */ }
}

function load() {
  drafts = recall(draftsKey()) ?? {};
  for (const card of cards) {
    const draft = drafts[card.key];
    const wasRead = draft?.stamp ? stampsRead.has(draft.stamp) : draft?.isSaved; // an earlier page's
    if (wasRead || isOthers(card)) delete drafts[card.key];
    const shown = drafts[card.key] ?? card.given ?? {};
    for (const field of FIELDS) card.inputs[field].value = shown[field] ?? "";
    card.element.querySelector("fieldset").disabled = !marker() || isOthers(card);
  }
  filter();
}

function isMarked(card) {
  const isCurrent = drafts[card.key] || !card.given?.answer || card.given.answer === card.code;
  return card.inputs.score.value !== "" && isCurrent;
}

function isInShare(place) {
  const shares = Math.max(1, Number(byId("shares").value));
  return Math.floor((place * shares) / cards.length) + 1 === Number(byId("share").value);
}

function filter() {
  cards.forEach((card, place) => {
    card.element.hidden = !isInShare(place) || (byId("only-unmarked").checked && isMarked(card));
  });
  showProgress();
}

function showProgress() {
  const share = cards.filter((card, place) => isInShare(place));
  const advice = !marker() ? " Type your name to begin." : isUnsaved() ? " Not saved yet." : "";
  byId("progress").textContent = `${share.filter(isMarked).length} of ${share.length} marked.${advice}`;
}

function keepDraft(card) {
  const typed = Object.fromEntries(FIELDS.map((field) => [field, card.inputs[field].value]));
  const earlier = drafts[card.key];
  const replaces = {};
  for (const { student, seen } of card.students) {
    const saved = earlier?.stamp ? [rowOf(card, earlier, student).entry] : [];
    replaces[student] = [...new Set([...seen, ...(earlier?.replaces?.[student] ?? []), ...saved])];
  }
  drafts[card.key] = { ...typed, replaces };
  remember(draftsKey(), drafts);
  showProgress();
}

// As in grades.csv, text that a spreadsheet would run gets an apostrophe.
function csvCell(text) {
  const inert = /^'*\s*[=+\-@]|^'*[\t\r]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc >>> 0;
}

// sheet_entries.py works out the same checksum, to tell whether the row was edited.
function rowOf(card, draft, student) {
  const { comment, note, by, stamp } = draft;
  const score = draft.score && String(Number(draft.score));
  const checked = [score, student, page.task, comment, note, by, card.code].join("|");
  const checksum = crc32(checked.normalize("NFKC").replace(/[\s'\u200b\x1c-\x1f\x85]/g, ""));
  const entry = `${stamp}.x${checksum.toString(16)}`;
  const replaces = (draft.replaces?.[student] ?? []).join(" ");
  return { task: page.task, student, score, comment, note, by, answer: card.code, entry, replaces };
}

function newStamp() {
  const letters = [...crypto.getRandomValues(new Uint8Array(4))].map((byte) => "bcdfghjkmnpqrstv"[byte % 16]);
  return new Date().toISOString().slice(0, 19).replace(/[-:]/g, "") + letters.join("");
}

// Always a new file, with only what was entered here, so that it can undo no edit of a sheet.
function save() {
  if (!marker()) return byId("marker").focus();
  const entered = cards.filter((card) => drafts[card.key]);
  if (!entered.length) {
    byId("progress").textContent = "Nothing new to save.";
    return;
  }
  const invalid = entered.find((card) => !card.inputs.score.checkValidity());
  if (invalid) {
    invalid.element.hidden = false;
    invalid.element.scrollIntoView();
    return invalid.inputs.score.reportValidity();
  }
  const stamp = newStamp();
  const rows = entered.flatMap((card) => {
    const draft = drafts[card.key];
    if (!draft.stamp) Object.assign(draft, { stamp, by: marker() });
    return card.students.map(({ student }) => rowOf(card, draft, student));
  });
  const table = [Object.keys(rows[0]), ...rows.map(Object.values)];
  const lines = [page.title, ...table.map((row) => row.map(csvCell).join(","))];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" }));
  link.download = `${sheetName()}-${stamp}.csv`;
  link.click();
  remember(draftsKey(), drafts);
  showProgress();
}

function showPdf(details) {
  if (details.querySelector("iframe")) return;
  const frame = document.createElement("iframe");
  frame.title = "The student's PDF";
  frame.src = details.dataset.pdf;
  details.append(frame);
}

for (const card of cards) {
  card.element.addEventListener("input", () => keepDraft(card));
  // Enter accepts the points as they stand, and goes on to the next answer.
  card.inputs.score.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    if (card.inputs.score.value && !isMarked(card)) keepDraft(card);
    const next = cards.slice(cards.indexOf(card) + 1).find((each) => !each.element.hidden && !isOthers(each));
    next?.element.scrollIntoView();
    next?.inputs.score.focus({ preventScroll: true });
  });
}
for (const details of document.querySelectorAll("[data-pdf]")) {
  details.addEventListener("toggle", () => showPdf(details));
}
for (const id of ["share", "shares", "only-unmarked"]) byId(id).addEventListener("input", filter);
byId("marker").addEventListener("input", () => {
  remember("pacgrade marker", marker());
  load();
});
byId("save").addEventListener("click", save);
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
byId("marker").value = recall("pacgrade marker") ?? "";
load();
