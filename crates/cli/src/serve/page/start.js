// The two tabs, and the start of the page.

/** Charts are drawn for their width, which is unknown while they are hidden. */
function redrawCharts() {
  if (!$("ring").hidden) drawOdds();
  else if (game.mode === "review") drawGame();
}

function showTab() {
  // No element has this id, or the browser would scroll to it.
  const shown = location.hash === "#rings" ? "ring" : "game";
  for (const tab of ["game", "ring"]) {
    $(tab).hidden = tab !== shown;
    $(`${tab}-tab`).setAttribute("aria-current", tab === shown);
  }
  stopRun();
  redrawCharts();
}

addEventListener("hashchange", showTab);
addEventListener("resize", redrawCharts);
showTab();
ask("setup").then((setup) => Promise.all([startGame(setup), startRing(setup)])).catch(complain);
