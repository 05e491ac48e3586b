procedure search(k: integer);
begin
  for i := 1 to 方向总数 do
    if 满足条件 then
    begin
      保存结果;
      search(k + 1);
      恢复：保存结果之前的状态;
    end;
end;
