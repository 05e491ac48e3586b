program geometry;
uses math;
const eps = 1e-9;
type point = record x, y: extended end;
var p: array[0..20] of point; n, i: longint; area, perimeter, l, r, mid: extended;

operator -(a, b: point) c: point;
begin c.x := a.x - b.x; c.y := a.y - b.y end;

operator *(a, b: point) c: extended;
begin c := a.x * b.y - a.y * b.x end;

function dist(a, b: point): extended;
begin dist := sqrt(sqr(a.x - b.x) + sqr(a.y - b.y)) end;

begin
  read(n);
  for i := 1 to n do with p[i] do read(x, y);
  p[0] := p[n];
  for i := 1 to n do begin
    area := area + (p[i - 1] - p[1]) * (p[i] - p[1]) / 2;
    perimeter += dist(p[i - 1], p[i]);
    write(arctan2(p[i].y, p[i].x) * 180 / pi:10:4)
  end;
  writeln;
  writeln(abs(area):0:17, perimeter);
  l := 0; r := 100;
  while r - l > eps do begin
    mid := (l + r) / 2;
    if pi * mid * mid < area then l := mid else r := mid
  end;
  writeln(l:0:6, ' ', cos(l):0:12, ' ', sin(l):0:12, ' ', arccos(l / 100):0:12);
  for i := 1 to 9 do write(trunc(i * 10 * 0.7), ' ', floor(log10(intpower(10, i))), ' ', trunc(ln(1 shl i) / ln(2)), ' ');
  writeln(power(3, 39):0:0)
end.
