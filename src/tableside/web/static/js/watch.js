// A page outside a table that waits for something: it is loaded again when the stage changes.

const watched = document.querySelector("[data-watch]");

async function look() {
  try {
    const response = await fetch(watched.dataset.watch);
    const { stage } = await response.json();
    if (response.status < 500 && stage !== watched.dataset.stage) return location.reload();
  } catch {
    // Offline for now.
  }
  setTimeout(look, 1000);
}

if (watched) look();
