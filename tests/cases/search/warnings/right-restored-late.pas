{ The swaps of a level are undone together, by a rotation. }
var n, j, total: integer; a: array[1..9] of integer;
procedure rotating(k: integer);
var i, t: integer;
begin
  if k > n then begin inc(total); exit end;
  for i := k to n do
  begin
    t := a[k]; a[k] := a[i]; a[i] := t;
    rotating(k + 1);
  end;
  t := a[k];
  for i := k to n - 1 do a[i] := a[i + 1];
  a[n] := t;
end;
begin readln(n); for j := 1 to n do a[j] := j; rotating(1); writeln(total) end.
