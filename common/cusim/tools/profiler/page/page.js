"use strict";
// Builds the page from the JSON that page.c writes. Text goes in only as text nodes.

const profile = JSON.parse(document.getElementById("data").textContent);
const KINDS = [
    ["Global loads", "sector"], ["Global stores", "sector"],
    ["Shared loads", "wavefront"], ["Shared stores", "wavefront"], ["Atomics", "turn"],
];
const COLUMNS = [
    ["sectors", "global sectors"], ["wavefronts", "shared wavefronts"], ["atomics", "atomics"],
    ["barriers", "barriers"], ["matrices", "matrix instructions"],
].filter(([key]) => profile.kernels.some((kernel) => kernel[key] > 0));
const LANES = 32, BANKS = 32, SECTOR_BYTES = 32, CELL = 15, WIDTH = LANES * CELL, TARGETS_Y = 86;

function make(tag, attributes = {}, ...children) {
    const isDrawn = ["svg", "rect", "line", "text"].includes(tag);
    const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag)
                            : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (name === "onclick") element.onclick = value;
        else element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
}

const fill = (id, ...children) => document.getElementById(id).replaceChildren(...children);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const bar = (part) => make("span", {class: "bar", style: `width: ${100 * part}%`});
const distinct = (values) => [...new Set(values)].sort((x, y) => x - y);
const active = (lanes) => lanes.filter((offset) => offset !== null);
const box = (kind, x, y, width, height) => make("rect", {class: kind, x, y, width, height});

// The lanes are on top. `placeOf` gives the x to which a lane's offset leads.
function picture(lanes, placeOf, targets, height, label) {
    const drawn = lanes.flatMap((offset, lane) => offset === null
        ? [box("box idle", lane * CELL + 2, 16, CELL - 4, CELL - 4)]
        : [box("used lane", lane * CELL + 2, 16, CELL - 4, CELL - 4),
           make("line", {x1: (lane + 0.5) * CELL, y1: 27, x2: placeOf(offset), y2: TARGETS_Y})]);
    return make("svg", {viewBox: `0 0 ${WIDTH} ${TARGETS_Y + height + 20}`, role: "img", "aria-label": label},
        make("text", {x: 0, y: 11}, "lanes 0 to 31"), ...drawn, ...targets,
        make("text", {x: 0, y: TARGETS_Y + height + 15}, label));
}

// One box per sector, filled where its bytes are wanted. A gap means that others lie between.
function drawSectors(lanes, bytes) {
    const sectorOf = (offset) => Math.floor(offset / SECTOR_BYTES);
    const sectors = distinct(active(lanes).map(sectorOf));
    const step = Math.min(WIDTH / sectors.length, WIDTH / 4);
    const isApart = sectors.some((sector, i) => i > 0 && sector > sectors[i - 1] + 1);
    const width = step - (isApart ? 5 : 3), scale = width / SECTOR_BYTES;
    const startOf = (offset) => sectors.indexOf(sectorOf(offset)) * step + offset % SECTOR_BYTES * scale;
    const targets = [
        ...distinct(active(lanes)).map((offset) => box("used", startOf(offset), TARGETS_Y, bytes * scale, 24)),
        ...sectors.map((_, i) => box("box sector", i * step, TARGETS_Y, width, 24)),
    ];
    return picture(lanes, (offset) => startOf(offset) + bytes * scale / 2, targets, 24,
        `${counted(sectors.length, "sector")} of 32 bytes, filled where they are used`);
}

// One column per bank, with a cell for each word that is wanted. Those beyond `least` are hollow.
function drawBanks(lanes, bytes, least) {
    const wordsOf = (offset) => Array.from({length: Math.ceil(bytes / 4)}, (_, i) => Math.floor(offset / 4) + i);
    const depths = new Array(BANKS).fill(0);
    const cells = distinct(active(lanes).flatMap(wordsOf)).map((word) => [word % BANKS, depths[word % BANKS]++]);
    const deepest = Math.max(...depths), step = Math.min(CELL, 128 / deepest);
    const targets = [
        ...depths.map((_, bank) => box("box", bank * CELL, TARGETS_Y, CELL, deepest * step + 2)),
        ...cells.map(([bank, depth]) => box(depth < least ? "used word" : "extra word",
            bank * CELL + 3, TARGETS_Y + 2 + depth * step, CELL - 6, step - 2)),
    ];
    return picture(lanes, (offset) => (Math.floor(offset / 4) % BANKS + 0.5) * CELL, targets,
        deepest * step + 2, `banks 0 to 31: up to ${counted(deepest, "word")} in one bank`);
}

function drawAtomics(lanes) {
    const addresses = distinct(active(lanes));
    const targets = addresses.map((_, i) => box("box", i * CELL + 1, TARGETS_Y, CELL - 2, CELL));
    return picture(lanes, (offset) => (addresses.indexOf(offset) + 0.5) * CELL, targets, CELL,
        `different addresses: ${addresses.length}`);
}

function showRequest(request) {
    const [name, unit] = KINDS[request.kind], isAtomic = unit === "turn";
    const order = distinct(active(request.lanes));
    const best = request.lanes.map((offset, lane) =>
        offset === null ? null : (isAtomic ? lane : order.indexOf(offset)) * request.bytes);
    const draw = isAtomic ? drawAtomics : unit === "sector" ? drawSectors : drawBanks;
    const turns = Math.max(...order.map((each) => request.lanes.filter((offset) => offset === each).length));
    const figure = (caption, cost, lanes) => make("figure", {},
        make("figcaption", {}, `${caption}: ${counted(cost, unit)}`), draw(lanes, request.bytes, request.least));
    const totals = isAtomic ? counted(request.count, "call")
                            : `${counted(request.count, "request")}, ${counted(request.total, unit)}`;
    return make("div", {class: "request"},
        make("p", {}, `${name} of ${counted(request.bytes, "byte")} per lane: ${totals}.`),
        make("div", {class: "pictures"},
            figure("Its worst request", isAtomic ? turns : request.actual, request.lanes),
            figure("At best", isAtomic ? 1 : request.least, best)));
}

function showLine(kernel, number, text, index, chosen) {
    const line = kernel.lines[index];
    const parts = [make("span", {class: "number"}, number), make("code", {}, text)];
    if (!line) return [make("div", {class: "line"}, make("span"), ...parts)];
    const share = line.cost / Math.max(kernel.cost, 1), isChosen = index === chosen;
    const isWasteful = kernel.problems.some((problem) => problem.lines.includes(index));
    const button = make("button", {
        class: isWasteful ? "line wasteful" : "line", id: `line-${index}`, "aria-expanded": isChosen,
        onclick: () => show(kernel, isChosen ? -1 : index, index),
    }, make("span", {class: "share"}, `${isWasteful ? "▲" : ""}${Math.round(100 * share)}%`, bar(share)), ...parts);
    if (!isChosen) return [button];
    const others = COLUMNS.filter(([key]) => line[key] > 0).map(([key, name]) => `${name}: ${line[key]}`);
    return [button, ...(line.requests.length ? line.requests.map(showRequest)
        : [make("p", {class: "request"}, `This line makes no memory request. ${others.join("; ")}`)])];
}

// It shows the lines around those with counts, and joins parts that are near each other.
function showFile(kernel, file, chosen) {
    const texts = profile.sources[file].split(/\r\n|\r|\n/);
    const indices = new Map(kernel.lines.flatMap((line, i) => line.file === file ? [[line.line, i]] : []));
    const numbers = distinct([...indices.keys(), ...(file === kernel.file ? [kernel.line] : [])]);
    const rows = [make("h3", {}, file)];
    let done = 0;
    for (const number of numbers) {
        const first = done > 0 && number - done < 16 ? done + 1 : Math.max(number - 3, 1);
        if (done > 0 && first > done + 1) rows.push(make("p", {class: "quiet"}, "⋮"));
        for (let at = first; at <= number + 1; at++)
            rows.push(...showLine(kernel, at, texts[at - 1] ?? "", indices.get(at), chosen));
        done = number + 1;
    }
    return rows;
}

function showProblem(kernel, problem) {
    const share = problem.lines.length ? `, ${problem.share}% of the counted cost` : "";
    return make("div", {class: "problem"},
        make("p", {}, make("strong", {}, `▲ ${problem.name}${share}. `), problem.evidence),
        make("p", {}, `Usual cure: ${problem.cure}`),
        make("p", {}, ...problem.lines.map((index) => make("button",
            {class: "link", onclick: () => show(kernel, index, index)}, `line ${kernel.lines[index].line}`))));
}

// The counts are per launch, so that kernels compare however often each ran.
function showKernels(chosen) {
    const perLaunch = (kernel, key) => Math.round(kernel[key] / kernel.launches);
    const most = COLUMNS.map(([key]) => Math.max(...profile.kernels.map((kernel) => perLaunch(kernel, key)), 1));
    const titles = ["kernel", ...COLUMNS.map(([, name]) => name), "likely limit"];
    fill("kernels", make("caption", {class: "quiet"}, "Counts per launch"),
        make("tr", {}, ...titles.map((title) => make("th", {}, title))),
        ...profile.kernels.map((kernel, i) => make("tr", {class: kernel === chosen ? "chosen" : ""},
            make("td", {}, make("button", {class: "link", id: `kernel-${i}`, onclick: () => choose(kernel, i)}, kernel.title)),
            ...COLUMNS.map(([key], column) => make("td", {class: "count"},
                perLaunch(kernel, key).toLocaleString("en"), bar(perLaunch(kernel, key) / most[column]))),
            make("td", {}, `${kernel.problems.length ? "▲ " : ""}${kernel.limit.split(". ")[0]}`))));
}

function show(kernel, chosen, focused) {
    fill("title", kernel.title);
    fill("verdict",
        make("p", {}, `${counted(kernel.blocks, "block")} of ${counted(kernel.threads, "thread")}. `,
            make("strong", {}, `Likely limit: ${kernel.limit}.`)),
        ...kernel.problems.map((problem) => showProblem(kernel, problem)));
    const files = new Set([kernel.file, ...kernel.lines.map((line) => line.file)]);
    fill("source", ...[...files].flatMap((file) => showFile(kernel, file, chosen)));
    document.getElementById(`line-${focused}`)?.focus();
}

// A kernel opens at its most costly line.
function choose(kernel, index) {
    const costs = kernel.lines.map((line) => line.cost);
    showKernels(kernel);
    show(kernel, costs.indexOf(Math.max(...costs)));
    document.getElementById(`kernel-${index}`)?.focus();
}

document.title = `${profile.program}: cusim profile`;
fill("program", profile.program);
fill("looked-at", profile.lookedAt);
if (profile.kernels.length) choose(profile.kernels[0]);
else fill("title", "No kernel ran.");
