const g: array[0..3, 0..3] of integer = ((0, 0, 4, 0), (0, 0, 0, 3), (0, 0, 0, 4), (0, 0, 0, 2));
function fits(r, c, v: integer): boolean;
var j: integer;
begin
  for j := 0 to 3 do
    if (g[r, j] = v) or (g[j, c] = v) then exit(false);
  fits := true;
end;
procedure fill(r, c: integer);
var v: integer;
begin
  if r > 3 then begin writeln(g[0, 0], g[0, 1], g[0, 2], g[0, 3]); halt end;
  if g[r, c] <> 0 then fill(r + (c + 1) div 4, (c + 1) mod 4)
  else
    for v := 1 to 4 do
      if fits(r, c, v) then
      begin
        g[r, c] := v; // warns missing-undo
        fill(r + (c + 1) div 4, (c + 1) mod 4);
      end;
end;
begin fill(0, 0) end.
