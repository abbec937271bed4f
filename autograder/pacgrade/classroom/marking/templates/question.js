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
// By card: what was typed, the mark that it was typed over, and whether a sheet was saved since.
let drafts = {};

const marker = () => byId("marker").value.trim();
const sheetName = () => `${marker().replace(/[^\p{L}\p{N}]+/gu, "_")}-${page.task}.csv`;
const sameText = (one, other) => one.toLowerCase() === other.toLowerCase();
const isOthers = (card) => card.given && !sameText(card.given.sheet, sheetName());
const draftsKey = () => `pacgrade ${page.place} ${sheetName().toLowerCase()}`;
const isUnsaved = () => Object.values(drafts).some((draft) => !draft.isSaved);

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
    const wasRead = draft?.isSaved && draft.over !== JSON.stringify(card.given);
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
  drafts[card.key] = { ...typed, over: JSON.stringify(card.given), isSaved: false };
  remember(draftsKey(), drafts);
  showProgress();
}

// As in grades.csv, text that a spreadsheet would run gets an apostrophe.
function csvCell(text) {
  const inert = /^'*\s*[=+\-@]|^'*[\t\r]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

function save() {
  if (!marker()) return byId("marker").focus();
  const rows = [["task", "student", ...FIELDS, "by", "answer"]];
  for (const card of cards.filter((each) => !isOthers(each))) {
    if (!card.inputs.score.checkValidity()) {
      card.element.hidden = false;
      card.element.scrollIntoView();
      return card.inputs.score.reportValidity();
    }
    const typed = FIELDS.map((field) => card.inputs[field].value);
    if (!typed.some(Boolean)) continue;
    const answer = drafts[card.key] ? card.code : card.given.answer;
    for (const { student } of card.students) rows.push([page.task, student, ...typed, marker(), answer]);
  }
  const lines = [page.title, ...rows.map((row) => row.map(csvCell).join(","))];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" }));
  link.download = sheetName();
  link.click();
  for (const draft of Object.values(drafts)) draft.isSaved = true;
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
    keepDraft(card);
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
