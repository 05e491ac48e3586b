{ tries 14, moves 8, solutions 2 }
var a: array[1..2, 1..2] of integer; total: integer;
function fits(r, c, v: integer): boolean;
begin fits := (a[3 - r, c] <> v) and (a[r, 3 - c] <> v) end;
procedure fill(r, c: integer);
var v: integer;
begin
  if r > 2 then begin inc(total); exit end;
  for v := 1 to 2 do
    if fits(r, c, v) then
    begin
      a[r, c] := v;
      if c = 2 then fill(r + 1, 1) else fill(r, c + 1);
    end;
  a[r, c] := 0;
end;
begin fill(1, 1); writeln(total) end.
