// Draws a report's charts with plotly, which is fetched only when the first one comes into view.
import { byId } from "./dom.js";

const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star"];
const TICKS = { share: ".0%", points: "+.0%", count: ",~r", number: ",~r", p: "~g" };
const MOST_MARKERS = 60;
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** plotly reads tags in any text that it is given, and %{...} in some. */
const asText = (name) => String(name).replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const shortened = (name, most) => asText([...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name);

function written(value, format) {
  if (value === null) return "–";
  if (format === "share") return `${(100 * value).toFixed(1)}%`;
  if (format === "points") return `${(100 * value).toFixed(1)} points`;
  if (format === "p") return value < 0.001 ? "under 0.001" : value.toFixed(3);
  return value.toLocaleString("en", { maximumFractionDigits: format === "count" ? 0 : 2 });
}

/** What all kinds of trace share: the name, the colour, the interval and the text on hovering. */
function traceOf(chart, series, number, along) {
  const colours = theme("series").split(" ");
  const color = series.is_aside && along === "x" ? theme("edge") : colours[number % colours.length];
  const places = series.x.length ? series.x : chart.x;
  const hovertext = series.value.map((value, at) => {
    const ends = [series.low[at], series.high[at]];
    const interval = ends[0] === ends[1] ? "" : ` (${ends.map((end) => written(end, chart.format)).join(" to ")})`;
    return `${shortened(String(places[at]), 60)}<br>${shortened(series.name, 60)}: <b>${written(value, chart.format)}</b>${interval}`;
  });
  const reach = (ends) => ends.map((end, at) => Math.abs(end - series.value[at]));
  const interval = { array: reach(series.high), arrayminus: reach(series.low), symmetric: false, width: 0, color };
  return {
    name: shortened(series.name, 40),
    [along]: chart.format === "p" ? series.value.map((p) => Math.max(p, 1e-6)) : series.value,
    [`error_${along}`]: series.low.length ? { ...interval, thickness: along === "x" ? 2 : 1 } : { visible: false },
    hovertext,
    hoverinfo: "text",
    marker: { color, size: along === "x" ? 9 : 6, symbol: SYMBOLS[number % SYMBOLS.length] + (series.is_aside ? "-open" : "") },
    line: { color, width: 2, dash: series.is_aside ? "dash" : "solid" },
  };
}

function axis(more) {
  const colours = { gridcolor: theme("line"), zerolinecolor: theme("edge"), linecolor: theme("line") };
  return { ...colours, automargin: true, ticklabelstandoff: 6, ...more };
}

function categoryAxis(names, most, more) {
  const ticks = { tickvals: names.map((_, at) => at), ticktext: names.map((name) => shortened(name, most)) };
  return axis({ ...ticks, ticks: "", showgrid: false, zeroline: false, fixedrange: true, ...more });
}

function levelLine(chart, along) {
  if (chart.level === null) return [];
  const across = along === "x" ? "y" : "x";
  const ends = { [`${along}0`]: chart.level, [`${along}1`]: chart.level, [`${across}0`]: 0, [`${across}1`]: 1 };
  return [{ type: "line", ...ends, [`${across}ref`]: "paper", line: { color: theme("edge"), dash: "dash", width: 1.5 } }];
}

function byCategory(chart, room) {
  const step = (chart.kind === "bars" ? 0.75 : 0.66) / chart.series.length;
  const data = chart.series.map((series, number) => ({
    ...traceOf(chart, series, number, "x"),
    y: chart.x.map((_, at) => at + step * (number - (chart.series.length - 1) / 2)),
    ...(chart.kind === "bars" ? { type: "bar", orientation: "h", width: step } : { mode: "markers", cliponaxis: false }),
  }));
  const rules = chart.x.slice(1).map((_, at) => ({ type: "line", xref: "paper", x0: 0, x1: 1, y0: at + 0.5, y1: at + 0.5, layer: "below", line: { color: theme("line"), width: 1 } }));
  const layout = {
    height: 60 + 30 * (chart.series.length > 1) + chart.x.length * (16 + 11 * chart.series.length),
    barmode: "overlay",
    xaxis: axis({ tickformat: TICKS[chart.format], rangemode: "tozero", fixedrange: true }),
    yaxis: categoryAxis(chart.x, room, { range: [chart.x.length - 0.5, -0.5] }),
    shapes: [...levelLine(chart, "x"), ...(chart.series.length > 1 ? rules : [])],
  };
  return { data, layout };
}

function alongAnAxis(chart) {
  const isDated = typeof chart.x[0] === "string";
  const apart = (Date.parse(chart.x.at(-1)) - Date.parse(chart.x[0])) / 180;
  const data = chart.series.map((series, number) => {
    const trace = { ...traceOf(chart, series, number, "y"), x: series.x.length ? series.x : chart.x };
    // Intervals stand side by side, or they would hide each other.
    if (series.low.length) trace.x = chart.x.map((day) => Date.parse(day) + (number - chart.series.length / 2) * apart);
    // An outline keeps a day's bar in sight among a thousand.
    if (chart.kind === "columns") return { ...trace, type: "bar", marker: { color: trace.line.color, line: { color: trace.line.color, width: series.value.map((value) => (value ? 1 : 0)) } } };
    const isSparse = series.value.filter((value) => value !== null).length <= MOST_MARKERS || series.value.includes(null);
    const opacity = chart.stresses_first && number ? 0.35 : 1;
    return { ...trace, opacity, mode: isSparse ? "lines+markers" : "lines", line: { ...trace.line, width: isSparse ? 2 : 1.3 }, cliponaxis: false };
  });
  const scale = chart.format === "p" ? { type: "log", dtick: 1 } : { rangemode: chart.format === "number" ? "normal" : "tozero" };
  const layout = {
    height: chart.kind === "columns" ? 200 : chart.series.length > 1 ? 360 : 220,
    margin: { l: 56, r: 16, t: 12, b: 8 }, // the same for all, so that charts above each other line up
    xaxis: axis({ type: isDated ? "date" : "linear", title: { text: chart.x_title, font: { size: 13 } }, showgrid: false, zeroline: false }),
    yaxis: axis({ tickformat: TICKS[chart.format], fixedrange: true, ...scale }),
    shapes: levelLine(chart, "y"),
    annotations: chart.marks.map(([x, y, text]) => ({ x, y, text, ax: 0, ay: -22, arrowhead: 0, arrowwidth: 1, arrowcolor: theme("muted"), bgcolor: theme("card") })),
  };
  return { data, layout };
}

function heat(chart, room, width) {
  const cells = (write) => chart.x.map((row, at) => chart.series.map((series) => write(series.value[at], row, series.name)));
  const names = chart.series.map((series) => series.name);
  const trace = {
    type: "heatmap",
    z: cells((value) => value),
    text: cells((value) => (!value ? "" : `${Math.round(100 * value)}%`)),
    hovertext: cells((value, row, name) => `${shortened(row, 60)}<br>${shortened(name, 60)}: <b>${written(value, "share")}</b>`),
    texttemplate: "%{text}",
    textfont: { color: theme("ink"), size: 12 },
    hoverinfo: "text",
    hoverongaps: false,
    colorscale: [[0, theme("page")], [1, theme("heat")]],
    zmin: 0,
    showscale: false,
    xgap: 3,
    ygap: 3,
  };
  const left = 7 * Math.min(room, Math.max(...chart.x.map((name) => name.length)));
  const fits = names.every((name) => 7.5 * name.length < (width - left) / names.length);
  const layout = {
    width: Math.max(width, left + 40 * names.length + (fits ? 30 : 110)),
    height: (fits ? 50 : 130) + 30 * chart.x.length,
    margin: { l: 8, r: fits ? 16 : 100, t: 12, b: 8 },
    xaxis: categoryAxis(names, 24, { side: "top", tickangle: fits ? 0 : -35 }),
    yaxis: categoryAxis(chart.x, room, { autorange: "reversed" }),
  };
  return { data: [trace], layout };
}

const KINDS = { dots: byCategory, bars: byCategory, lines: alongAnAxis, columns: alongAnAxis, heat };
let loading;

function loadPlotly() {
  return (loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: byId("finding").dataset.script, onload, onerror }));
  }));
}

async function draw(plot) {
  try {
    await loadPlotly();
  } catch {
    plot.textContent = "The chart could not be loaded. Its table is below.";
    return;
  }
  const chart = JSON.parse(plot.nextElementSibling.textContent);
  const width = plot.clientWidth;
  const { data, layout } = KINDS[chart.kind](chart, width < 500 ? 18 : 42, width);
  // On a phone the legend takes a line for each series.
  if (width < 500 && data.length > 1) layout.height += 20 * data.length;
  const shared = {
    width,
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { family: getComputedStyle(plot).fontFamily, size: 13, color: theme("muted") },
    margin: { l: 8, r: 16, t: 12, b: 8 },
    showlegend: data.length > 1,
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    hovermode: "closest",
    hoverlabel: { bgcolor: theme("card"), bordercolor: theme("edge"), font: { color: theme("ink") } },
    // Dragging zooms in time, and on a touch screen it must scroll the page.
    dragmode: matchMedia("(hover: none)").matches ? false : "zoom",
  };
  await Plotly.react(plot, data, { ...shared, ...layout }, { displayModeBar: false, showTips: false });
  if (plot.scrollWidth > plot.clientWidth) plot.tabIndex = 0;
  plot.dataset.width = width;
}

const plots = [...document.querySelectorAll(".plot")];
const nearing = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearing.unobserve(target);
    draw(target);
  }
}, { rootMargin: "600px" });
plots.forEach((plot) => nearing.observe(plot));

const drawn = () => plots.filter((plot) => plot.dataset.width);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawn().forEach(draw));
addEventListener("resize", () => drawn().filter((plot) => Number(plot.dataset.width) !== plot.clientWidth).forEach(draw));

/** Once a question is chosen, only its labels are offered. */
function offerItsLabels() {
  const question = byId("options").elements.question.value;
  for (const group of byId("options").querySelectorAll("optgroup")) {
    group.hidden = group.disabled = Boolean(question) && group.label !== question;
    const select = group.parentElement, chosen = select.selectedOptions[0];
    if (group.hidden && chosen?.parentElement === group) {
      const same = [...select.options].find((each) => each.value === chosen.value && each.parentElement.label === question);
      (same ?? select.options[0]).selected = true;
    }
  }
}

if (byId("options")) {
  byId("options").elements.question.addEventListener("change", offerItsLabels);
  offerItsLabels();
}
