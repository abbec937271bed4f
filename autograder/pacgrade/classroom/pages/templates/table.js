// The table of all students: searching, sorting, and showing the students behind a count.

const byId = id => document.getElementById(id);
const body = byId("roll").tBodies[0];
const rows = [...body.rows];  // in the order that selections count by
const selections = JSON.parse(byId("selections").textContent);
const collator = new Intl.Collator(undefined, {numeric: true, sensitivity: "base"});
let selected = null, searchTexts = null;

const plain = text => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
const shownRows = () => [...body.rows].filter(row => !row.hidden);

function filterRows() {
  const words = plain(byId("search").value).split(/[\s,]+/).filter(Boolean);
  if (words.length) searchTexts ??= rows.map(row => plain(`${row.textContent} ${row.dataset.also}`));
  let count = 0;
  rows.forEach((row, at) => {
    const fits = (!selected || selected.has(at)) && words.every(word => searchTexts[at].includes(word));
    if (row.hidden === fits) row.hidden = !fits;
    if (fits) count++;
  });
  const all = rows.length.toLocaleString("en");
  byId("shown").value = count === rows.length ? all : `${count.toLocaleString("en")} of ${all}`;
  byId("nobody").hidden = count > 0;
}

// `number` is a selection's, or undefined for the whole class below the overview.
function select(number) {
  const [title, places] = selections[number] ?? ["All students"];
  selected = places && new Set(places);
  byId("selected").textContent = title;
  byId("overview").hidden = Boolean(selected);
  byId("everyone").hidden = !selected;
  filterRows();
}

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const compare = "numeric" in heading.firstChild.dataset ? (one, other) => one - other : collator.compare;
  const keyed = rows.map(row => [row.cells[heading.cellIndex].dataset.sort, row]);
  const filled = keyed.filter(([key]) => key).sort(([one], [other]) => direction * compare(one, other));
  body.replaceChildren();
  for (const [, row] of [...filled, ...keyed.filter(([key]) => !key)]) body.append(row);
}

for (const heading of byId("roll").tHead.rows[0].cells) heading.onclick = () => sortBy(heading);
byId("search").oninput = filterRows;
byId("search").onkeydown = event => {
  if (event.key === "Enter") shownRows()[0]?.querySelector("a").click();
};
body.onclick = ({target}) => {
  if (!target.closest("a") && getSelection().isCollapsed) target.closest("tr")?.querySelector("a").click();
};
