// Keep the screen awake while the page is showing.

// `parent` may be given a video.
export function stayAwake(parent = document.body) {
  // Browsers give a wake lock only to https and localhost, and take it back from a hidden tab.
  const hold = navigator.wakeLock ? () => navigator.wakeLock.request("screen") : blankVideo(parent);
  const renew = () => document.hidden || hold().catch(() => {});
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, renew);
  renew();
}

// Nothing sleeps while a video plays. Chromium counts one that fills the page; Safari wants a sound
// track, which has to wait for a click. Gives the function that plays it.
function blankVideo(parent) {
  const video = Object.assign(document.createElement("video"), { id: "awake", muted: true, playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.style.cssText = "position: fixed; top: 0; left: 0; width: 100%; height: 100%; opacity: 0; pointer-events: none";
  parent.append(video);
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  paint();
  setInterval(paint, 1000);
  video.srcObject = canvas.captureStream();
  const addSilence = () => {
    const silence = new (window.AudioContext || window.webkitAudioContext)().createMediaStreamDestination().stream;
    video.srcObject = new MediaStream([...video.srcObject.getTracks(), ...silence.getTracks()]);
    video.muted = false;
  };
  document.addEventListener("click", addSilence, { once: true });
  return () => video.play();
}
