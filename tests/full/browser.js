// Added to the page of tests/profiler/kernels/verdicts.cu. It leaves its result in the title.
{
    const faults = [];
    const click = (selector, text) =>
        [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text)).click();
    const counts = (selector) =>
        [...document.querySelectorAll(".request figure")].map((figure) => figure.querySelectorAll(selector).length);
    const expect = (what, actual, wanted) => {
        if (String(actual) !== String(wanted)) faults.push(`${what}: ${actual}, not ${wanted}`);
    };

    click("#kernels button", "thread_per_row");
    expect("lanes", counts(".lane"), [32, 32, 32, 32]);
    expect("sectors", counts(".box"), [32, 4, 32, 4]);

    click("#kernels button", "transposed<float, 0>");
    expect("words that wait in a bank", counts(".extra"), [0, 0, 31, 0]);
    click("#source button", "tile[i / 64][i % 64]");
    expect("words that wait after another line is chosen", counts(".extra"), [0, 0, 0, 0]);
    expect("source", document.querySelector("#source").textContent.includes("template <class T, int PAD>"), true);
    expect("page width", document.documentElement.scrollWidth <= innerWidth, true);
    document.title = faults.join("; ") || "passed";
}
