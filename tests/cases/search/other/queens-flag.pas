{ tries 60, moves 16, solutions 2 }
const n = 4;
var q: array[1..n] of integer; total: integer;
procedure put(row: integer);
var c, j: integer; ok: boolean;
begin
  if row > n then begin inc(total); exit end;
  for c := 1 to n do
  begin
    ok := true;
    for j := 1 to row - 1 do
      if (q[j] = c) or (abs(q[j] - c) = row - j) then ok := false;
    if ok then begin q[row] := c; put(row + 1) end;
  end;
end;
begin put(1); writeln(total) end.
