var
  g: array[0..15] of integer;
  row, col: array[0..3] of set of 1..4;
  t: longint;

function go(k: integer): boolean;
var
  v: integer;
begin
  if k = 16 then
  begin
    inc(t);
    exit(false)
  end;
  if g[k] > 0 then
    exit(go(k + 1));
  for v := 1 to 4 do
    if not (v in row[k div 4] + col[k mod 4]) then
    begin
      g[k] := v;
      include(row[k div 4], v);
      include(col[k mod 4], v); // warns missing-undo
      if go(k + 1) then
        exit(true);
      exclude(row[k div 4], v);
    end;
  g[k] := 0;
  go := false
end;

begin
  go(0);
  writeln(t)
end.
