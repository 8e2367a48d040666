// Filtering the incidents. The totals and the chart are those of `Totals` and `chart_of`, made
// again for the rows that are left.
const MONTHS = "January February March April May June July August September October November December".split(" ");
const MONTH_NAMES = MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|");
const TYPED_DATE = new RegExp(`\\b(?:(\\d\\d?) )?(${MONTH_NAMES}|Sept)\\.? (?:(\\d\\d?),? )?(\\d{4})\\b`, "i");
const DAY = 24 * 60 * 60 * 1000;

const totals = page.querySelector(".totals");
const chart = page.querySelector(".chart");
const sum = (rows, name) => rows.reduce((total, row) => total + Number(row[name]), 0);
const isoOf = (time) => new Date(time).toISOString().slice(0, 10);
const isDay = (date) => date?.length === 10;

function spelled(date) {
  const [year, month, day] = date.split("-");
  return [day && Number(day), month && MONTHS[month - 1].slice(0, 3), year].filter(Boolean).join(" ");
}

// The first and the last day of a day, a month or a year.
function daysOf(date) {
  if (date.length === 4) return [`${date}-01-01`, `${date}-12-31`];
  if (isDay(date)) return [date, date];
  const [year, month] = date.split("-");
  return [`${date}-01`, isoOf(Date.UTC(year, month, 0))];
}

// A date in the search, such as "Dec 2015", means the incident's own, and not an article's.
// Within a longer phrase it is only words.
function dateInSearch(query) {
  const masked = (phrase, words) => (TYPED_DATE.exec(words)?.[0] === words ? phrase : " ");
  const match = TYPED_DATE.exec(query.replace(/["“”„]([^"“”„]*)["“”„]?/g, masked));
  if (!match) return { words: query };
  const [whole, dayBefore, name, dayAfter, year] = match;
  const month = 1 + MONTHS.findIndex((each) => each.toLowerCase().startsWith(name.toLowerCase()));
  const parts = [year, month, dayBefore ?? dayAfter].filter(Boolean);
  const date = parts.map((part) => String(part).padStart(2, "0")).join("-");
  return { date, words: query.replace(whole, " ").replace(/["“”]\s*["“”]/, "").trim() };
}

// A row's country, its region, and its place, each named with what it lies in.
function placesOf({ place, region, country }) {
  const named = (...names) => names[0] && [...new Set(names.filter(Boolean))].join(", ");
  return [named(country), named(region, country), named(place, region, country)];
}

function listPlaces() {
  const listed = new Set([undefined]);
  ["Countries", "Regions", "Places"].forEach((label, level) => {
    const names = new Set(items.map((item) => placesOf(item.facts)[level]));
    const fresh = [...names].filter((name) => !listed.has(name)).sort((a, b) => a.localeCompare(b));
    const group = Object.assign(document.createElement("optgroup"), { label });
    for (const name of fresh) {
      group.append(new Option(name, name));
      listed.add(name);
    }
    if (fresh.length) form.elements.place.append(group);
  });
}

function totalOf(harm, rows) {
  const name = harm[0].toUpperCase() + harm.slice(1);
  const known = rows.filter((row) => row[harm]);
  if (!known.length) return `${name}: no source gives a number.`;
  const [best, low, high] = [harm, harm + "Min", harm + "Max"].map((end) => sum(known, end));
  const range = `${number(low)} to ${number(high)}, and ${number(best)} by the best tolls`;
  const unknown = rows.length - known.length;
  const lacking = unknown ? ` (unknown in ${counted(unknown, "incident")})` : "";
  const toCheck = sum(known.filter((row) => row.check > 0), harm);
  const parts = ` That is ${number(best - toCheck)} in rows that need no check, and ${number(toCheck)} in the rest.`;
  return `${name}: ${low === high ? number(best) : range}${lacking}.${toCheck ? parts : ""}`;
}

function showTotals(rows, apart) {
  const toCheck = rows.filter((row) => row.check > 0).length;
  const doubt = toCheck ? `, of which ${number(toCheck)} with a reason to check` : "";
  const said = [`${counted(rows.length, "incident")}${doubt}.`];
  if (rows.length) said.push(totalOf("killed", rows), totalOf("injured", rows));
  if (apart) said.push(`In no sum: ${counted(apart, "row")} of earlier incidents or of totals over many.`);
  const line = (textContent) => Object.assign(document.createElement("li"), { textContent });
  totals.replaceChildren(...said.map(line));
}

// A day's period of the calendar: its number among all such, its name, and its first and last day.
function periodOf(day, period) {
  const time = Date.parse(day);
  if (period === "week") {
    const at = Math.floor((time / DAY + 3) / 7); // 1970 began on a Thursday.
    const days = [-3, 3].map((offset) => isoOf((7 * at + offset) * DAY));
    return { at, name: `Week of ${spelled(days[0])}`, days };
  }
  const [year, month] = day.split("-").map(Number);
  const [at, length] = { day: [time / DAY, 10], month: [12 * year + month, 7], year: [year, 4] }[period];
  const date = day.slice(0, length);
  return { at, name: spelled(date), days: daysOf(date) };
}

function svgElement(name, attributes) {
  const element = document.createElementNS(chart.querySelector("svg").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function showChart(rows, isFiltered) {
  const onDays = rows.filter((row) => isDay(row.date));
  const days = [...new Set(onDays.map((row) => row.date))].sort();
  chart.hidden = days.length < 2 || !onDays.some((row) => row.killed > 0);
  if (chart.hidden) return;
  const span = (Date.parse(days.at(-1)) - Date.parse(days[0])) / DAY;
  const period = span < 31 ? "day" : span < 183 ? "week" : span < 3653 ? "month" : "year";
  const [first, last] = [days[0], days.at(-1)].map((day) => periodOf(day, period));
  const bars = new Map();
  for (const row of onDays.filter((row) => row.killed > 0)) {
    const its = periodOf(row.date, period);
    bars.set(its.at, { ...its, deaths: (bars.get(its.at)?.deaths ?? 0) + Number(row.killed) });
  }
  const highest = Math.max(...[...bars.values()].map((bar) => bar.deaths));
  const width = 100 / (last.at - first.at + 1);
  const drawn = [...bars.values()].sort((a, b) => a.at - b.at).map((bar) => {
    const height = (100 * bar.deaths) / highest;
    const rect = svgElement("rect", {
      x: `${(bar.at - first.at + 0.1) * width}%`,
      y: `${100 - height}%`,
      width: `${Math.max(0.8 * width, 0.2)}%`,
      height: `${height}%`,
    });
    rect.appendChild(svgElement("title", {})).append(`${bar.name}: ${number(bar.deaths)}`);
    rect.addEventListener("click", () => {
      [form.elements.from.value, form.elements.to.value] = bar.days;
      update();
    });
    return rect;
  });
  chart.querySelector("svg svg").replaceChildren(...drawn);
  const ends = chart.querySelectorAll(".ends small");
  [ends[0].textContent, ends[1].textContent] = [first.name, last.name];
  const undated = sum(rows.filter((row) => row.killed && !isDay(row.date)), "killed");
  const caption =
    `Deaths in each ${period}, at most ${highest}, by the best tolls${isFiltered ? " of the rows shown" : ""}.` +
    (undated ? ` It leaves out ${counted(undated, "death")} with no known day.` : "");
  chart.querySelector("figcaption small").textContent = caption;
  chart.querySelector("svg").setAttribute("aria-label", caption);
}

function update() {
  const { from, to, place, search } = Object.fromEntries(new FormData(form));
  const { date, words } = dateInSearch(search.trim());
  const searched = date ? daysOf(date) : [];
  const first = [from, searched[0]].filter(Boolean).sort().at(-1);
  const last = [to, searched[1]].filter(Boolean).sort()[0];
  const isAfterFirst = (day) => !first || day >= first;
  const isBeforeLast = (day) => !last || day <= last;
  const isThere = ({ facts }) => !place || placesOf(facts).includes(place);
  // A row may lie in a country or a region without being known to.
  const level = items.map(({ facts }) => placesOf(facts).indexOf(place)).find((at) => at >= 0);
  const mayBeThere = ({ facts }) => {
    const known = placesOf(facts);
    const liesWithin = (wider) => !wider || place.endsWith(wider);
    return !known[level] && known.slice(0, level).every(liesWithin);
  };
  const spanOf = ({ facts }) => (facts.date ? daysOf(facts.date) : ["0000", "9999"]);
  const isThen = (item) => isAfterFirst(spanOf(item)[0]) && isBeforeLast(spanOf(item)[1]);
  const mayBeThen = (item) => isAfterFirst(spanOf(item)[1]) && isBeforeLast(spanOf(item)[0]);

  const patterns = patternsOf(words);
  const { shown } = narrow(patterns, (item) => isThere(item) && isThen(item));
  const rows = shown.filter(({ entry }) => !entry.matches(".background")).map((item) => item.facts);
  const terms = [
    first && `from ${spelled(first)}`,
    last && `up to ${spelled(last)}`,
    place && `in ${place}`,
    words && `for the search: ${words}`,
  ].filter(Boolean);
  const mayPass = (item) => (isThere(item) || mayBeThere(item)) && mayBeThen(item);
  const unsure = items.filter((item) => item.entry.hidden && mayPass(item) && holdsAll(item, patterns)).length;
  showing.textContent = terms.length
    ? `Showing ${number(shown.length)} of ${counted(items.length, "row")}, ${terms.join(", ")}. ` +
      "The totals and the chart are of these alone." +
      (unsure ? ` That leaves out ${counted(unsure, "row")} whose date or place is unknown or too vague.` : "")
    : "";
  showTotals(rows, shown.length - rows.length);
  if (chart) showChart(rows, terms.length > 0);
  page.querySelector("tbody.apart tr")?.toggleAttribute("hidden", shown.length === rows.length);
}

listPlaces();
startControls(update);
chart?.classList.add("filters");
update();
