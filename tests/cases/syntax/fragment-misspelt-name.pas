procedure search(k: integer);
begin
  for i := 1 to 4 do
    if (x + dx[i] <= n) and (y + dy[i] in [1..m]) then
      rout[k] := i;
end;
