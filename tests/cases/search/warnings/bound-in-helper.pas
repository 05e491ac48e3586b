const
  dx: array[1..4] of integer = (1, 2, 2, 1);
  dy: array[1..4] of integer = (-2, -1, 1, 2);
var width, height, total: integer;
function inside(a, b: integer): boolean;
begin
  inside := (a <= width) and (b >= 1)
    and (b <= width); // warns bound-mismatch
end;
procedure go(x, y: integer);
var i: integer;
begin
  if (x = width) and (y = height) then inc(total);
  for i := 1 to 4 do
    if inside(x + dx[i], y + dy[i]) then go(x + dx[i], y + dy[i]);
end;
begin readln(width, height); go(1, 1); writeln(total) end.
