// Searching and sorting, and an address for whatever is opened. The page reads whole without this.
{
  const targetOf = (hash) => document.getElementById(hash.slice(1));

  const reveal = () => {
    const target = targetOf(location.hash);
    if (!target) return;
    for (let at = target; at; at = at.parentElement) {
      if (at.tagName === "DETAILS") at.open = true;
      at.hidden = false;
    }
    target.scrollIntoView();
  };
  addEventListener("hashchange", reveal);
  reveal();

  document.addEventListener("click", (click) => {
    const details = click.target.closest("summary")?.parentElement;
    const body = details?.querySelector(":scope > [id]");
    if (!body || click.target.closest("a")) return;
    if (!details.open) history.replaceState(null, "", "#" + body.id);
    else if (details.contains(targetOf(location.hash))) history.replaceState(null, "", "#" + details.closest("section").id);
  });

  const controls = document.querySelector(".controls");
  if (controls) {
    const entries = [...document.querySelectorAll("[data-date]")];
    const sections = [...document.querySelectorAll(".eventlib > section")];
    // An incident's row may be listed apart, so it finds its section by its id.
    const sectionOf = (entry, at) => document.getElementById(entry.id.replace(/:row$/, "")) ?? sections[at];
    const items = entries.map((entry, at) => ({ entry, section: sectionOf(entry, at), at }));
    const search = controls.querySelector("input");
    const order = controls.querySelector("select");
    const orders = {
      written: (a, b) => a.at - b.at,
      newest: (a, b) => b.entry.dataset.date.localeCompare(a.entry.dataset.date),
      oldest: (a, b) => (a.entry.dataset.date || "9999").localeCompare(b.entry.dataset.date || "9999"),
      size: (a, b) => b.entry.dataset.size - a.entry.dataset.size,
      check: (a, b) => b.entry.dataset.check - a.entry.dataset.check,
    };
    search.addEventListener("input", () => {
      const words = search.value.toLowerCase().split(/\s+/);
      for (const item of items) {
        item.text ??= (item.entry.textContent + item.section.textContent).toLowerCase();
        item.entry.hidden = item.section.hidden = !words.every((word) => item.text.includes(word));
      }
      const found = items.filter((item) => !item.entry.hidden).length;
      controls.querySelector("output").value = search.value ? `${found} of ${items.length}` : "";
    });
    order.addEventListener("change", () => {
      items.sort((a, b) => orders[order.value](a, b) || a.at - b.at);
      for (const { entry, section } of items) {
        entry.parentElement.append(entry);
        section.parentElement.append(section);
      }
    });
    controls.hidden = false;
  }
}
