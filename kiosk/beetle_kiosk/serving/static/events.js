// A stream of server-sent events that notices silence, and opens itself again.
// It is an EventSource, as Safari from 26.4 holds back the end of a streamed fetch.

const RETRY = 1000;

// `address()` is asked at each opening, and `heard(event)` gets each message. `lost` is called after an
// error, or `silence` milliseconds with { silent }. With { refused }, the server answered but sent no stream.
export function follow({ address, silence, heard, lost = () => {} }) {
  let source = null;
  let timer;

  function after(delay, act) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  function close() {
    clearTimeout(timer);
    if (source) source.close();
    source = null;
  }

  function lose(how = { silent: true }) {
    close();
    after(RETRY, open);
    lost(how);
  }

  function open() {
    close();
    source = new EventSource(address());
    source.onerror = () => lose({ refused: source.readyState === EventSource.CLOSED });
    source.onmessage = (event) => {
      after(silence, lose);
      heard(event);
    };
    after(silence, lose);
  }

  return { open, close, lose };
}

// A browser allows a host six connections, so a tab that is out of sight gives its up, unless its
// body has `data-stay`. A locked screen's stream dies without closing, so coming back opens another.
export function followWhileSeen(options) {
  const { open, close } = follow(options);
  const look = () => (document.hidden && !("stay" in document.body.dataset) ? close() : open());
  document.addEventListener("visibilitychange", look);
  look();
}
