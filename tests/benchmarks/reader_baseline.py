"""Writes the untrained YOLOv8n that reader_speed times: python -m tests.benchmarks.reader_baseline FILE.onnx

Run it in a throwaway environment that has ultralytics and onnx. The project depends on neither.
"""

import sys

import torch
from ultralytics.nn.tasks import DetectionModel

if __name__ == "__main__":
    net = DetectionModel("yolov8n.yaml", nc=52, verbose=False).eval().fuse(verbose=False)
    net.model[-1].export, net.model[-1].format = True, "onnx"
    torch.onnx.export(net, (torch.zeros(1, 3, 736, 1280),), sys.argv[1], input_names=["frame"], dynamo=False)
    print(f"{sum(weights.numel() for weights in net.parameters())} parameters")
