// Finds the sections that hold every word typed. The book's text is loaded on first use.
"use strict";

const searchBox = document.getElementById("search");
const resultList = document.getElementById("search-results");
const mostResults = 30;
let sections = null;

// sections.js calls this.
function searchIn(all) {
    sections = all.map((section) => ({
        ...section,
        title: `${section.page} ${section.heading}`.toLowerCase(),
        lower: section.text.toLowerCase(),
    }));
    showResults();
}

function score(section, words) {
    let total = section.lower.includes(words.join(" ")) ? 6 : 0;
    for (const word of words) {
        const count = section.lower.split(word).length - 1;
        const isInTitle = section.title.includes(word);
        if (count === 0 && !isInTitle) {
            return 0;
        }
        // Against the length, so that a long list of everything does not always win.
        total += (isInTitle ? 4 : 0) + (40 * Math.sqrt(count)) / Math.sqrt(section.text.length + 400);
    }
    return section.heading === "" ? total / 2 : total;
}

function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

function result(section, words) {
    const word = [words.join(" "), ...words].find((each) => section.lower.includes(each)) ?? "";
    const at = section.lower.indexOf(word);
    const end = at + word.length;
    const excerpt = element("span", (at > 60 ? "…" : "") + section.text.slice(Math.max(0, at - 60), at),
                            element("mark", section.text.slice(at, end)), section.text.slice(end, end + 110) + "…");
    const link = element("a", element("b", [section.page, section.heading].filter(Boolean).join(" › ")), excerpt);
    link.href = section.address;
    return link;
}

function showResults() {
    const words = searchBox.value.toLowerCase().split(/\s+/).filter(Boolean);
    resultList.hidden = words.length === 0 || sections === null;
    if (resultList.hidden) {
        return;
    }
    const found = sections.map((section) => [score(section, words), section]).filter(([points]) => points > 0);
    found.sort((a, b) => b[0] - a[0]);
    const summary = found.length === 0 ? "No section has all of those words."
        : found.length > mostResults ? `The best ${mostResults} of ${found.length} sections` : "";
    resultList.replaceChildren(element("p", summary),
                               ...found.slice(0, mostResults).map(([, section]) => result(section, words)));
    resultList.scrollTop = 0;
}

searchBox.addEventListener("focus", () => {
    document.head.append(Object.assign(document.createElement("script"), { src: "sections.js" }));
}, { once: true });
searchBox.oninput = searchBox.onfocus = showResults;

document.addEventListener("click", (event) => {
    resultList.hidden ||= event.target !== searchBox;
});
document.addEventListener("keydown", (event) => {
    const stops = [searchBox, ...resultList.querySelectorAll("a")];
    const at = stops.indexOf(document.activeElement);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "/" && at !== 0) {
        event.preventDefault();
        searchBox.focus();
    } else if (event.key === "Escape") {
        resultList.hidden = true;
    } else if (event.key === "Enter" && at === 0 && !resultList.hidden) {
        stops[1]?.click();
    } else if (step && at >= 0 && !resultList.hidden) {
        event.preventDefault();
        stops[at + step]?.focus();
    }
});
