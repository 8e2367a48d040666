// The stories or incidents of a page. Each has a section, and most have an entry at the top.
const form = document.getElementById("controls");
const showing = page.querySelector(".showing");
const entries = new Map([...page.querySelectorAll("[data-for]")].map((e) => [e.dataset.for, e]));
const items = [...page.querySelectorAll(":scope > section")].map((section, at) => {
  const entry = entries.get(section.id);
  return { at, section, entry, parts: entry ? [entry, section] : [section], facts: entry?.dataset };
});

const number = (amount) => amount.toLocaleString("en-GB");
const counted = (amount, one, many = one + "s") => `${number(amount)} ${amount === 1 ? one : many}`;

function holdsAll(item, patterns) {
  return patterns.every((each) => new RegExp(each, "i").test((item.text ??= textOf(item.parts))));
}

// Show the items that pass the test and hold every pattern. Gives those, and the marks in them.
function narrow(patterns, passes = () => true) {
  removeMarks();
  visit(null);
  const shown = items.filter((item) => {
    const isShown = passes(item) && holdsAll(item, patterns);
    for (const part of item.parts) part.hidden = !isShown;
    return isShown;
  });
  const marked = [...shown.map((item) => item.entry), ...shown.map((item) => item.section)];
  return { shown, marks: addMarks(marked.filter(Boolean), patterns) };
}

// What is unknown comes last in either direction.
function sortItems() {
  const [name, direction] = form.elements.order.value.split(" ");
  const sign = direction === "down" ? -1 : 1;
  const compare = (a, b) => {
    if (!a || !b) return !a - !b;
    return sign * (name === "date" ? a.localeCompare(b) : a - b);
  };
  items.sort((a, b) => compare(a.facts[name], b.facts[name]) || a.at - b.at);
  const end = [...page.querySelectorAll(":scope > section")].at(-1).nextSibling;
  for (const { entry, section } of items) {
    entry.parentElement.append(entry);
    page.insertBefore(section, end);
  }
}

function startControls(update) {
  const { order } = form.elements;
  form.addEventListener("input", (input) => (input.target === order ? sortItems() : update()));
  form.addEventListener("submit", (submit) => submit.preventDefault());
  // A browser fills the form in again when a reader comes back from an outlet's site.
  const refresh = () => {
    if (order && items.length) sortItems();
    update();
  };
  form.addEventListener("reset", () => setTimeout(refresh));
  addEventListener("pageshow", () => {
    if ([...new FormData(form).values()].some(Boolean)) refresh();
  });
  for (const controls of page.querySelectorAll(".controls")) controls.hidden = false;
}
