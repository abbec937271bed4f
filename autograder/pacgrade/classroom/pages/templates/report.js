// Shows what the address names, so that Back works and any view can be linked to.

const tabs = [...document.querySelectorAll("[data-tab]")];
const leadRows = [...document.querySelectorAll("[data-lead]")];
const classTitle = document.title;
const scrolled = new Map();
let address = null, listAddress = "#students";

function showTab(name, inMenu = name) {
  for (const tab of tabs) tab.hidden = tab.dataset.tab !== name;
  for (const link of document.querySelectorAll("header a")) link.ariaCurrent = link.hash === `#${inMenu}` ? "page" : null;
}

function showNeighbours(row, list) {
  const at = list.indexOf(row);
  byId("position").textContent = at < 0 ? "" : `${at + 1} of ${list.length}`;
  for (const [id, other] of [["previous", list[at - 1]], ["next", at >= 0 && list[at + 1]]]) {
    if (other) byId(id).href = other.querySelector(other.dataset.lead ? "[href^='#lead']" : "a").hash;
    else byId(id).removeAttribute("href");
  }
}

async function open(row, isLead) {
  const asked = address, page = document.createElement("div");
  page.innerHTML = row ? await unpack(row.dataset.page) : "<h1>That is not in this report</h1>";
  if (!isLead) {
    await fillCode(page);
    linkTasks(page);
  }
  if (asked !== address) return;
  byId("opened").replaceChildren(page);
  byId("back").href = isLead ? "#similar" : listAddress;
  byId("back").textContent = `← ${isLead ? "All leads" : byId("selected").textContent}`;
  showNeighbours(row, isLead ? leadRows : shownRows());
  showTab("opened", isLead ? "similar" : "students");
  document.title = `${page.querySelector("h1").textContent} · ${classTitle}`;
  page.querySelector("h1").focus({preventScroll: true});
  if (isLead && row) await showLead(page);
}

async function route() {
  scrolled.set(address, scrollY);
  address = location.hash || "#students";
  const [name, value] = [...new URLSearchParams(address.slice(1))][0] ?? [];
  document.title = classTitle;
  if (name === "student") {
    await open(rows.find(row => row.dataset.student === value), false);
  } else if (name === "lead") {
    await open(leadRows[value - 1], true);
  } else if (name !== "students" && name !== "opened" && tabs.some(tab => tab.dataset.tab === name)) {
    showTab(name);
  } else {
    if (address !== listAddress) byId("search").value = "";
    listAddress = address;
    select(name === "who" ? value : undefined);
    showTab("students");
  }
  const isOpened = name === "student" || name === "lead";
  scrollTo(0, isOpened ? 0 : scrolled.get(address) ?? 0);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
sortBy(byId("roll").tHead.rows[0].cells[0]);
select();
route();
