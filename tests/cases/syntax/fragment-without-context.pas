procedure place(row: integer);
begin
  if row > size then show else place(row + 1);
end;
