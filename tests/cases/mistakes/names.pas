program names;
const limit = 8;
var
  route: array[1..limit] of record x, y, step: longint end;
  n, N: longint;

procedure search(k: longint);
var tried: longint;
begin
  rout[k].x := 1;
  route[k].setp := k;
  show(k)
end;

procedure show(k: longint);
begin
  tried := max(k, 1);
  limit := 9;
  printf(total)
end;

begin
  search(1);
  goto 9
end.
