procedure search(k: integer);
begin
  route[k] := 3;
  px := px + dx[3];
  py := py + dy[3];
  if (px = n) and (py = m) then output(k);
end;
