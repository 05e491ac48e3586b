{ The way out of a node also marks it as seen, and one route is enough. }
var j: integer; next: array[1..9] of integer; joined: array[1..9, 1..9] of boolean;
procedure visit(u: integer);
var v: integer;
begin
  if u = 9 then begin writeln(next[1]); halt end;
  if next[u] <> 0 then exit;
  for v := 1 to 9 do
    if joined[u, v] then begin next[u] := v; visit(v) end;
end;
begin
  for j := 2 to 9 do begin joined[j, (j + 1) div 3] := true; joined[(j + 1) div 3, j] := true end;
  visit(1)
end.
