// Following a link opens what holds its target, and Back returns to the link that was followed.
const page = document.querySelector(".eventlib");
const links = [...page.querySelectorAll("a[href]")];
const targetOf = (hash) => document.getElementById(hash.slice(1));

function uncover(element) {
  for (let at = element; at; at = at.parentElement) {
    const summary = at.tagName === "DETAILS" && at.querySelector("summary");
    if (summary && !summary.contains(element)) at.open = true;
  }
}

// What a filter hides is shown while a link points at it, but stays outside the filter.
function visit(element) {
  for (const earlier of page.querySelectorAll(".visited")) earlier.classList.remove("visited");
  for (let at = element; at; at = at.parentElement) if (at.hidden) at.classList.add("visited");
  uncover(element);
}

function showTarget() {
  const target = targetOf(location.hash);
  visit(target);
  if (!target) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function returnToLink() {
  const link = links[history.state?.link];
  if (!link) return showTarget();
  visit(link);
  link.focus({ preventScroll: true });
  scrollBy(0, link.getBoundingClientRect().top - history.state.top);
}

// The Enter key clicks too.
page.addEventListener("click", (click) => {
  const link = click.target.closest("a[href]");
  if (link) {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    const isToHere = link.getAttribute("href") === location.hash;
    const left = { link: links.indexOf(link), top: link.getBoundingClientRect().top };
    history.replaceState(left, "");
    if (!isToHere) return;
    click.preventDefault(); // A browser would add no step for Back to undo.
    history.pushState(null, "");
    return showTarget();
  }
  // An opened event has an address, and so is still open after a reload.
  const details = click.target.closest("summary")?.parentElement;
  const body = details?.querySelector(":scope > [id]");
  if (!body) return;
  if (!details.open) history.replaceState(null, "", "#" + body.id);
  else if (details.contains(targetOf(location.hash))) {
    history.replaceState(null, "", "#" + details.closest("section").id);
  }
});

// The browser scrolls after these events, so we wait for it.
addEventListener("popstate", () => setTimeout(returnToLink));
addEventListener("pageshow", () => {
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  setTimeout(isBack ? returnToLink : showTarget);
});
