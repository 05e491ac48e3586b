var
  h: longint;
  t: longint;

procedure go(k: integer);
var
  d: integer;
begin
  if k > 3 then
  begin
    inc(t);
    exit
  end;
  for d := 1 to 3 do
  begin
    h := (h * 31 + d) mod 1009;
    if h <> 7 then
      go(k + 1)
  end
end;

begin
  go(1);
  writeln(t)
end.
