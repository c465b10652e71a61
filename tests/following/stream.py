"""A network camera on loopback: Motion JPEG over HTTP, which OpenCV opens as it does RTSP, through FFmpeg."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


class Stream:
    def __init__(self, frame):
        """`frame` is called for each picture. While `plugged` is clear, connections are dropped."""
        self.plugged = plugged = threading.Event()
        plugged.set()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace;boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while plugged.is_set():
                        jpeg = cv2.imencode(".jpg", frame())[1].tobytes()
                        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                        self.wfile.write(head.encode() + jpeg + b"\r\n")
                        time.sleep(0.1)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.plugged.clear()
        self._server.shutdown()
        self._server.server_close()
