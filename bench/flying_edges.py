"""Times VTK's Flying Edges on a cube of bytes, and prints the best milliseconds and the triangles.

flying_edges.py FILE SIDE
"""

import sys
import time

from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D
from vtkmodules.vtkIOImage import vtkImageReader2


def main(path: str, side: int) -> None:
    vtkSMPTools.SetBackend("Sequential")
    reader = vtkImageReader2()
    reader.SetFileName(path)
    reader.SetFileDimensionality(3)
    reader.SetDataScalarTypeToUnsignedChar()
    reader.SetDataExtent(0, side - 1, 0, side - 1, 0, side - 1)
    reader.Update()
    times = []
    for _ in range(7):
        edges = vtkFlyingEdges3D()
        edges.SetInputData(reader.GetOutput())
        edges.SetValue(0, 127.5)
        edges.ComputeNormalsOn()
        edges.ComputeScalarsOff()
        start = time.perf_counter()
        edges.Update()
        times.append(time.perf_counter() - start)
    print(1000 * min(times), edges.GetOutput().GetNumberOfPolys())


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
