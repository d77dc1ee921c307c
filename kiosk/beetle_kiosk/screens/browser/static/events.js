// A stream of server-sent events that notices silence, and opens itself again. It knows no page.
// It is an EventSource, as Safari from 26.4 holds back the end of a streamed fetch.

const RETRY = 1000;

// `address()` is asked at each opening, and `heard(event)` gets each message. `lost(refused)` is
// called after `silence` milliseconds or an error: `refused` if the server did answer, but with no stream.
export function follow({ address, silence, heard, lost }) {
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

  function lose(refused = false) {
    close();
    after(RETRY, open);
    lost(refused);
  }

  function open() {
    close();
    source = new EventSource(address());
    source.onerror = () => lose(source.readyState === EventSource.CLOSED);
    source.onmessage = (event) => {
      after(silence, lose);
      heard(event);
    };
    after(silence, lose);
  }

  return { open, close, lose };
}
