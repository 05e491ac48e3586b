program routines;
var
  i, n: integer;

procedure later(k: longint); forward;

procedure twice(var k: longint; const by: longint);
begin
  by := 2;
  exit(k * by)
end;

function square(k: longint): longint;
begin
  result := k * k
end;

begin
  twice(n, 2);
  writeln(square(1, 2));
  for i := 1 to 5 do
    i := i + 1;
  swap(i, n);
  break
end.
