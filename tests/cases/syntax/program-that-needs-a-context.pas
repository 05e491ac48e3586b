program horse;
begin
  readln(n, m);
  route[1] := 3;
  output(1);
end.
