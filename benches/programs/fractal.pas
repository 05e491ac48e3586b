{ Adds up the escape times of a grid of points near the Mandelbrot set. }
var
  i, j, k, total: longint;
  cx, cy, x, y, next: double;
begin
  for i := 0 to 449 do
    for j := 0 to 449 do
    begin
      cx := i / 225 - 1.5;
      cy := j / 225 - 1;
      x := 0;
      y := 0;
      k := 0;
      while (k < 200) and (x * x + y * y < 4) do
      begin
        next := x * x - y * y + cx;
        y := 2 * x * y + cy;
        x := next;
        inc(k);
      end;
      total := total + k;
    end;
  writeln(total);
end.
