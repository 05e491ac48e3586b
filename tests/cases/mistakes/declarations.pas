program declarations;
uses maths;
const
  dx: array[1..4] of integer = (1, 2, 2);
var
  n: longint;
  a: array[1..n] of longint;
  seen: set of integer;
  declarations: boolean;

procedure show(row: array[1..8] of integer);
begin
end;

begin
  case n of
    1..3: a[1] := max(n, 0);
    2: dx[5] := 0
  end
end.
