{ tries 16, moves 2, solutions 0 }
const rows: array[1..2] of string = ('##.', '#.#');
var seen: array[1..2, 1..3] of boolean; r, c, islands: integer;
procedure fill(r, c: integer);
begin
  if (r < 1) or (r > 2) or (c < 1) or (c > 3) then exit;
  if seen[r, c] or (rows[r][c] = '.') then exit;
  seen[r, c] := true;
  fill(r + 1, c); fill(r - 1, c); fill(r, c + 1); fill(r, c - 1);
end;
begin
  for r := 1 to 2 do
    for c := 1 to 3 do
      if (rows[r][c] = '#') and not seen[r, c] then begin inc(islands); fill(r, c) end;
  writeln(islands);
end.
