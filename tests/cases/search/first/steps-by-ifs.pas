{ A helper picks the step with one if for each direction. }
var
  n, m: integer;

procedure nx(i: integer; var a, b: integer);
begin
  if i = 1 then
  begin
    a := a + 1;
    b := b - 2
  end;
  if i = 2 then
  begin
    a := a + 2;
    b := b - 1
  end;
  if i = 3 then
  begin
    a := a + 2;
    b := b + 1
  end;
  if i = 4 then
  begin
    inc(a);
    inc(b, 2)
  end
end;

function go(x, y: integer): boolean;
var
  i, u, v: integer;
begin
  if (x = n) and (y = m) then
    exit(true);
  for i := 1 to 4 do
  begin
    u := x;
    v := y;
    nx(i, u, v);
    if (u <= n) and (v > 0) and (v <= m) and go(u, v) then
      exit(true)
  end;
  go := false
end;

begin
  read(n, m);
  writeln(go(1, 1))
end.
